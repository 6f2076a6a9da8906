"""Sharing the workers: who goes next, and a match that gives way and goes on."""

import json
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from arena.ratings import matchmaking
from snowpit.background.worker import MatchWorker
from snowpit.bots.versions import retire
from snowpit.challenges.services import challenge
from snowpit.classes import runner as milestone_runner
from snowpit.classes.runner import MilestoneRunner
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare
from snowpit.errors import TooMany
from snowpit.matches import planning, queue, shares, stints
from snowpit.matches.files import clear_cancelled, read_records, read_replays
from snowpit.matches.models import Match, Seat, Share
from snowpit.matches.scheduling import fill_queue
from snowpit.matches.stints import Stint
from snowpit.ratings.entries import enter
from snowpit.ratings.models import Rating
from tests.platform.competitions.classroom import (
    admitted,
    make_private,
    play_milestones,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import FIRST_MOVE, house, judged, queue_rated, rating_of, upload
from tests.platform.tournaments.events import copy_of


def has_used(user, seconds):
    shares.charge(shares.share_key(user.owner_id), seconds)


def queued(ladder, purpose, user=None, **more):
    seats = [Seat(submission=house(ladder, name)) for name in ("random", "greedy")]
    return queue.queue_match(ladder, purpose, seats, deals=2, sponsor=user and user.owner, **more)


def claim():
    return queue.claim("worker", ["python"])


def claims():
    return list(iter(claim, None))


def make_older(matches, **time):
    past = timezone.now() - timedelta(**time)
    matches.update(created_at=past, due_at=past)


@pytest.fixture
def always_gives_way(monkeypatch):
    monkeypatch.setattr(Stint, "should_give_way", lambda *_: True)


# Who goes next


def test_a_heavy_users_trial_waits_for_others_but_leads_their_own_work(ladder, ada, bob):
    has_used(ada, 600)
    has_used(bob, 60)
    own, others = queued(ladder, "challenge", ada), queued(ladder, "ladder", bob)
    upload(ada, ladder)
    assert claims() == [others, Match.objects.get(purpose="trial"), own]


def test_an_owners_newest_upload_is_tried_first_until_an_earlier_one_is_overdue(ladder, ada):
    def versions():
        return [match.seats.get().submission.version for match in claims()]

    for _ in range(3):
        upload(ada, ladder)
    assert versions() == [3, 1, 2]
    make_older(Match.objects.all(), minutes=11)
    Match.objects.update(status="queued")
    upload(ada, ladder)
    assert versions() == [1, 2, 3, 4]


@pytest.mark.parametrize("owners", [1, 2])
@pytest.mark.slow
def test_events_get_three_quarters_however_many_owners_wait(ladder, ada, bob, owners):
    work = [queued(ladder, "milestone", ada, event=f"milestone/{pk}") for pk in (1, 2)]
    work += [queued(ladder, "ladder", user) for user in (ada, bob)[:owners]]
    turns = []
    for _ in range(48):
        turns.append(match := claim())
        shares.charge(shares.share_key(match.sponsor_id, match.event), 10)
        queue.release(match)
    assert [turns.count(match) for match in work] == [18, 18, *[12 // owners] * owners]


def test_use_fades_away(ada):
    has_used(ada, 100)
    key = Share.objects.get().key
    Share.objects.update(at=time.time() - shares.FADE_SECONDS)
    assert shares.used_lately([key])[key] == pytest.approx(36.8, abs=3)
    Share.objects.update(at=0)
    assert shares.used_lately([key])[key] < 0.001
    shares.forget_old_shares()
    assert not Share.objects.exists()


@pytest.mark.parametrize(
    ("waiting", "used", "held_for", "restart", "gives_way"),
    [
        ("trial", 0, 1, 0, False),
        ("trial", 0, 3, 20, True),
        ("trial", 900, 20, 0, False),
        ("ladder", 0, 3, 0, False),
        ("ladder", 0, 20, 0, True),
        ("ladder", 0, 20, 5, False),
        ("ladder", 900, 20, 0, False),
    ],
)
def test_when_a_match_gives_way(
    ladder, ada, bob, monkeypatch, waiting, used, held_for, restart, gives_way
):
    has_used(ada, 100)
    has_used(bob, used)
    queued(ladder, "challenge", ada)
    monkeypatch.setattr(stints, "monotonic", lambda: 0)
    stint = Stint(claim(), [])
    queued(ladder, waiting, bob)
    monkeypatch.setattr(stints, "monotonic", lambda: held_for)
    assert stint.should_give_way(restart) == gives_way


def test_a_match_gives_way_only_to_what_its_worker_can_play(ladder, ada, bob, monkeypatch):
    monkeypatch.setattr(stints, "FIRST_LOOK_SECONDS", 0)
    queued(ladder, "ladder", ada)
    match = claim()
    upload(bob, ladder)
    assert [Stint(match, has).should_give_way(0) for has in ([], ["python"])] == [False, True]


def test_a_newcomer_is_queued_though_the_queue_is_full(worker, ladder, ada):
    assert [fill_queue(), fill_queue()] == [1, 0]
    new = admitted(ada, ladder)
    assert [fill_queue(), fill_queue()] == [1, 0]
    assert claim().seats.first().submission == new


def test_a_match_that_is_held_up_keeps_no_other_owner_out(worker, ladder, ada, bob):
    for user in (ada, bob):
        admitted(user, ladder)
    Rating.objects.update(games=200, margin=100)
    for _ in range(3):
        assert [fill_queue(), fill_queue()] == [1, 0]
        make_older(Match.objects.all(), minutes=1)
    assert fill_queue() == 0
    assert len({match.sponsor for match in Match.objects.all()}) == 3


def test_a_quick_newcomer_does_not_meet_a_slow_one(worker, ladder, ada, bob):
    slow = judged(worker, ada, ladder)
    assert rating_of(slow).game_seconds > 0
    Rating.objects.filter(owner=ada.owner).update(game_seconds=4)
    has_used(ada, 100)
    quick = admitted(bob, ladder)
    fill_queue()
    first, second = (seat.submission for seat in claim().seats.all())
    assert (first, second.is_house) == (quick, True)


@pytest.mark.parametrize("game_seconds", [1.4, 0], ids=["slow", "not measured"])
def test_a_quick_newcomer_passes_a_whole_class_of_others(
    worker, ladder, ada, bob, monkeypatch, game_seconds
):
    monkeypatch.setattr(planning, "SHORTLIST", 3)
    monkeypatch.setattr(matchmaking, "LEADERS", 0)
    homework = admitted(ada, ladder)
    Rating.objects.exclude(owner=ada.owner).update(games=200, margin=1)
    for number in range(8):
        enter(copy_of(homework, f"student{number}"), ladder.seasons.get())
    Rating.objects.filter(games=0).update(game_seconds=game_seconds)
    assert [fill_queue(), fill_queue(), fill_queue()] == [1, 1, 0], "a first and a routine match"

    quick = admitted(bob, ladder)
    Rating.objects.filter(pk=rating_of(quick).pk).update(game_seconds=0.01)
    has_used(bob, 1)
    assert fill_queue() == 1
    assert claim().seats.first().submission == quick


# Stopping, and going on


def test_a_match_that_stops_after_every_game_is_the_same_match(
    worker, ladder, ada, request, tmp_path, api
):
    table = judged(worker, ada, ladder), house(ladder, "random")
    whole = queue_rated(ladder, *table, deals=3)
    worker.play_one()
    request.getfixturevalue("always_gives_way")
    broken = queue_rated(ladder, *table, deals=3)
    Match.objects.filter(pk=broken.pk).update(seed=whole.seed)
    for done in range(1, 6):
        worker.play_one()
        shown = api().get(f"/api/v1/matches/{broken.pk}/").json()
        assert (shown["status"], shown["results"], shown["seed"]) == ("queued", [], None)
        assert f"{done} of its 6 games" in shown["wait"]["reason"]
        assert len(list(tmp_path.rglob("*.paused.gz"))) == 1
    worker.play_one()

    def story(match):
        match.refresh_from_db()
        seats = list(match.seats.all())
        steps = [json.loads(replay)["steps"] for replay in read_replays(match)]
        asked = [record.steps for record in read_records(seats[0])]
        return match.status, match.results, steps, asked, [seat.score for seat in seats]

    assert story(broken) == story(whole)
    assert (broken.attempt, broken.failures, rating_of(table[0]).games) == (6, 0, 12)
    assert list(tmp_path.rglob("*.paused.gz")) == []


@pytest.mark.usefixtures("always_gives_way")
@pytest.mark.parametrize("mishap", ["its worker dies", "its file is lost"])
def test_it_still_ends_with_each_game_once(worker, ladder, tmp_path, mishap):
    match = queued(ladder, "challenge")
    worker.play_one()
    if mishap == "its worker dies":
        queue.fail(claim(), "The lease ran out.")
    else:
        next(tmp_path.rglob("*.paused.gz")).unlink()
    worker.play_waiting_matches()
    match.refresh_from_db()
    games = [(game["rotation"], game["deal"]) for game in match.results]
    assert games == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert match.attempt == 5


@pytest.mark.usefixtures("always_gives_way")
def test_a_trial_stops_only_between_processes(worker, ladder, ada):
    plays_one_game = FIRST_MOVE + '    elif turn["type"] == "end":\n        break\n'
    assert judged(worker, ada, ladder, source=plays_one_game).status == "rejected"
    assert judged(worker, ada, ladder).status == "active"
    trial = Match.objects.latest("pk")
    assert (trial.attempt, trial.games, trial.seats.count()) == (2, 4, 2)


def test_a_worker_that_is_stopped_keeps_its_games_and_a_cancel_clears_them(
    ladder, equipment, tmp_path
):
    match, answers = queued(ladder, "challenge"), iter([False, False, True])
    MatchWorker(equipment, stopping=lambda: next(answers)).play_one()
    match.refresh_from_db()
    assert (match.status, match.games_done, match.paused_attempt) == ("queued", 2, 1)
    queue.cancel(Match.objects.all())
    clear_cancelled()
    assert list(tmp_path.rglob("*.gz")) == []


# Quotas, and deadlines


def test_challenges_are_limited_by_time_as_well(worker, ladder, ada, settings):
    bot, rival = admitted(ada, ladder).bot, house(ladder, "random").bot
    settings.CHALLENGE_MINUTES_PER_DAY = 1e-6
    challenge(ada, bot, [rival], [], 1)
    worker.play_one()
    with pytest.raises(TooMany, match="have had the workers for"):
        challenge(ada, bot, [rival], [], 1)
    make_older(Match.objects.all(), hours=25)
    challenge(ada, bot, [rival], [], 1)


def test_a_comparison_stops_when_its_time_is_used(worker, ladder, ada, settings):
    versions = admitted(ada, ladder), admitted(ada, ladder, source=FIRST_MOVE)
    settings.COMPARISON_MINUTES_PER_DAY = 1e-6
    comparison = compare(ada, *versions)
    worker.play_waiting_matches()
    ComparisonRunner.advance_all()
    comparison.refresh_from_db()
    assert (comparison.status, comparison.games) == ("stopped", 32)
    assert "minutes a day" in comparison.notice
    with pytest.raises(TooMany):
        compare(ada, *versions)


@pytest.mark.slow
def test_a_deadline_is_worked_through_in_batches(worker, ladder, ada, staff, client, monkeypatch):
    monkeypatch.setattr(milestone_runner, "STUDENTS_A_STEP", 5)
    first = admitted(ada, ladder)
    others = [copy_of(first, f"student{number}").bot.owner.person for number in range(11)]
    make_private(ladder, staff, ada, *others)
    reach_deadline(milestone := set_milestone(ladder, games=2))
    steps = []
    for _ in range(3):
        MilestoneRunner.advance_all()
        steps.append((milestone.marks.count(), Match.objects.count()))
    assert steps == [(5, 5), (10, 8), (12, 8)]

    worker.play_one()
    MilestoneRunner.advance_all()
    client.force_login(milestone.marks.latest("test").member.user)
    assert "Tests to finish before yours: 10." in client.get("/competitions/class/milestones/").text
    play_milestones(worker)
    assert milestone.series.filter(finished=True, games=2).count() == 12


# What those who wait are told


def test_whoever_waits_sees_what_for_and_how_long(worker, ladder, ada, bob, api, client):
    has_used(ada, 600)
    queued(ladder, "challenge", bob, seconds=20)
    for _ in range(2):
        queued(ladder, "ladder", bob, seconds=3)
    pending = upload(ada, ladder)
    address = f"/api/v1/submissions/{pending.pk}/"
    assert api(ada).get(address).json()["wait"] == {
        "reason": "The trial is behind 2 ladder matches and 1 challenge. "
        "Owners who have used the workers less lately go first.",
        "seconds": 26,
    }
    assert api(bob).get(address).json()["wait"] is None
    client.force_login(ada)
    assert "about 30 seconds" in client.get(f"/submissions/{pending.pk}/").text
    retire(pending.bot)
    assert api(ada).get(address).json()["wait"] is None
