import csv
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.utils import timezone

from snowpit.bots.versions import judge, retire
from snowpit.classes import milestones
from snowpit.classes.progress import class_progress
from snowpit.classes.runner import MilestoneRunner
from snowpit.errors import Refused
from snowpit.matches.models import Match
from snowpit.matches.rulings import disqualify, void_match
from snowpit.teams.services import accept, create_team, invite
from tests.platform.competitions.classroom import (
    admitted,
    as_team,
    pass_trial,
    play_milestones,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import FIRST_MOVE, LAST_MOVE, upload

pytestmark = pytest.mark.slow

CRASHES = "raise SystemExit(1)"


@pytest.fixture
def milestone(competition, ladder):
    return set_milestone(ladder)


def states(milestone):
    return [each.state for each in class_progress(milestone)]


def marked(milestone):
    return [each.mark and each.submission for each in class_progress(milestone)]


def test_an_estimate_comes_first_and_then_one_test_on_fresh_deals(
    competition, ladder, worker, ada, bob, teacher, api
):
    # A bot that faults loses every game, so the results are certain.
    private = admitted(teacher, ladder, "reference", CRASHES)
    retire(private.bot)
    milestone = set_milestone(ladder, private, target=100, games=3)
    admitted(ada, ladder)
    admitted(bob, ladder, source=CRASHES)
    play_milestones(worker)
    [own] = api(ada).get(f"/api/v1/milestones/{milestone.pk}/progress/").json()["results"]
    assert (own["state"], own["series"]["final"], own["series"]["score"]) == ("open", False, 1)
    assert api(ada).get(f"/api/v1/submissions/{private.pk}/source/").status_code == 404

    competition.members.filter(user=bob).update(name="=HYPERLINK(1)")
    reach_deadline(milestone)
    play_milestones(worker)
    play_milestones(worker)
    assert len(set(Match.objects.values_list("seed"))) == Match.objects.count() == 4
    file = api(teacher).get("/api/v1/competitions/class/gradebook/csv/").getvalue()
    assert [row[:1] + row[4:8] for row in csv.reader(StringIO(file.decode("utf-8-sig")))] == [
        ["Name", "Milestones passed", "First: result", "First: score (%)", "First: bot"],
        ["ada", "1", "passed", "100.0", "bot v1"],
        ["'=HYPERLINK(1)", "0", "not passed", "50.0", "bot v1"],
    ]


def test_a_late_scheduler_tests_the_last_upload_that_was_on_time(milestone, ladder, ada, bob):
    admitted(ada, ladder, source=FIRST_MOVE)
    on_time = admitted(ada, ladder)
    reach_deadline(milestone)
    admitted(ada, ladder, source="# late")
    admitted(bob, ladder)
    MilestoneRunner.advance_all()
    assert (marked(milestone), states(milestone)) == ([on_time, None], ["testing", "no bot"])


def test_an_upload_still_on_trial_at_the_deadline_is_waited_for(milestone, ladder, ada, bob):
    earlier = admitted(bob, ladder, source=FIRST_MOVE)
    passes, fails = upload(ada, ladder), upload(bob, ladder)
    reach_deadline(milestone)
    MilestoneRunner.advance_all()
    assert not milestone.marks.exists()
    pass_trial(passes)
    judge(fails, "It crashed.")
    MilestoneRunner.advance_all()
    assert marked(milestone) == [passes, earlier]


def test_two_schedulers_queue_each_test_once(transactional_db, competition, ladder, ada, bob):
    def schedule(_):
        MilestoneRunner.advance_all()
        connection.close()

    milestone = set_milestone(ladder, games=300)
    admitted(ada, ladder)
    reach_deadline(milestone)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(schedule, range(4)))
    assert sorted(Match.objects.values_list("deals", flat=True)) == [22, 64, 64]


def test_an_extension_takes_a_later_upload_and_is_no_second_throw(
    milestone, competition, ladder, ada, bob
):
    first = admitted(ada, ladder)
    reach_deadline(milestone)
    MilestoneRunner.advance_all()
    admitted(ada, ladder, "the same again")
    late = admitted(bob, ladder)
    for member in competition.members.filter(role="member"):
        milestones.extend(milestone, member, timezone.now())
    MilestoneRunner.advance_all()
    assert (marked(milestone), Match.objects.count()) == ([first, late], 2)
    milestones.withdraw_extension(milestone, competition.members.get(user=bob))
    MilestoneRunner.advance_all()
    assert marked(milestone) == [first, None]


def test_a_voided_match_is_replaced_and_a_disqualified_bot_does_not_pass(
    milestone, ladder, worker, ada, teacher
):
    submission = admitted(ada, ladder)
    reach_deadline(milestone)
    play_milestones(worker)
    void_match(Match.objects.get(), teacher, "The worker was faulty.")
    MilestoneRunner.advance_all()
    assert states(milestone)[0] == "testing"
    assert Match.objects.get(status="queued").deals == 2
    disqualify(submission.bot, teacher, "Copied.")
    assert states(milestone)[0] == "disqualified"


def test_a_team_shares_one_test_and_one_folder(milestone, ladder, ada, bob, teacher, api):
    team = create_team(ada, "Flurry")
    accept(invite(team, "bob"))
    shared = admitted(as_team(team), ladder)
    reach_deadline(milestone)
    MilestoneRunner.advance_all()
    assert (marked(milestone), Match.objects.count()) == ([shared, shared], 1)
    file = api(teacher).get(f"/api/v1/milestones/{milestone.pk}/sources/").getvalue()
    assert ZipFile(BytesIO(file)).namelist() == [f"ada_{shared.pk}/bot.py", "index.csv"]


def test_terms_are_fixed_once_marks_are_made(milestone, ladder):
    with pytest.raises(Refused, match="UTC has passed"):
        set_milestone(ladder, deadline=timezone.now() - timedelta(minutes=1))
    reach_deadline(milestone)
    MilestoneRunner.advance_all()
    milestone.title = "Renamed"
    milestones.save_milestone(milestone)
    milestone.target = 10
    with pytest.raises(Refused, match="only its title"):
        milestones.save_milestone(milestone)


def test_identical_uploads_and_final_sources(competition, ladder, ada, bob, teacher, api):
    original, copy = admitted(ada, ladder), admitted(bob, ladder, "mine")
    final = admitted(ada, ladder, source=FIRST_MOVE)
    admitted(bob, ladder, "mine", FIRST_MOVE + "# own")
    last = admitted(bob, ladder, "mine")
    [group] = api(teacher).get("/api/v1/competitions/class/identical-uploads/").json()["results"]
    assert [each["submission"] for each in group["uploads"]] == [original.pk, copy.pk]
    archive = ZipFile(BytesIO(api(teacher).get("/api/v1/ladders/duel/sources/").getvalue()))
    assert {name: archive.read(name).decode() for name in archive.namelist()[:-1]} == {
        f"ada_{final.pk}/bot.py": FIRST_MOVE,
        f"bob_{last.pk}/bot.py": LAST_MOVE,
    }
