"""A mark rests on the facts at its deadline, whatever changes afterwards."""

from datetime import timedelta
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.utils import timezone

from snowpit.bots.models import Submission
from snowpit.bots.versions import retire
from snowpit.classes.gradebook import gradebook
from snowpit.classes.milestones import extend
from snowpit.classes.progress import class_progress
from snowpit.classes.runner import MilestoneRunner
from snowpit.errors import Refused
from snowpit.matches.models import Match
from snowpit.matches.rulings import disqualify
from snowpit.organising.voiding import void
from snowpit.profile.deletion import delete_account
from snowpit.profile.erasing import finish_erasing
from snowpit.teams.models import Spell
from snowpit.teams.services import accept, create_team, invite, leave
from tests.platform.competitions.classroom import (
    admitted,
    as_team,
    play_milestones,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import FIRST_MOVE

pytestmark = pytest.mark.slow


@pytest.fixture
def milestone(competition, ladder, teacher):
    """Any bot that does not crash passes it."""
    reference = admitted(teacher, ladder, "reference", "raise SystemExit(1)")
    retire(reference.bot)
    return set_milestone(ladder, reference, target=100, games=2)


@pytest.fixture
def team(ada):
    return create_team(ada, "Flurry")


@pytest.fixture
def marks(milestone, worker):
    """`marks()` plays what is due, and gives each student's state and upload."""

    def read():
        play_milestones(worker)
        return {s.member.username: (s.state, s.submission) for s in class_progress(milestone)}

    return read


def extend_to_now(milestone, user):
    extend(milestone, milestone.competition.members.get(user=user), timezone.now())


@pytest.mark.parametrize("stored_by_the_first_release", [False, True])
def test_a_pass_survives_leaving_the_team_and_an_extension(
    milestone, ladder, team, ada, bob, marks, teacher, api, stored_by_the_first_release
):
    accept(invite(team, "bob"))
    shared = admitted(as_team(team), ladder)
    reach_deadline(milestone)
    assert marks()["bob"] == ("passed", shared)
    leave(team, bob)
    if stored_by_the_first_release:
        Spell.objects.all().delete()
        import_module("snowpit.teams.migrations.0003_first_spells").record_what_is_known(apps, None)
    later = admitted(as_team(team), ladder, source=FIRST_MOVE)
    for user in (ada, bob):
        extend_to_now(milestone, user)
    assert marks() == {"ada": ("passed", later), "bob": ("passed", shared)}
    for route in ("ladders/duel", f"milestones/{milestone.pk}"):
        archive = ZipFile(BytesIO(api(teacher).get(f"/api/v1/{route}/sources/").getvalue()))
        assert f"bob_{shared.pk}/bot.py" in archive.namelist()


def test_joining_after_an_extension_has_ended_brings_no_pass(milestone, ladder, team, bob, marks):
    shared = admitted(as_team(team), ladder)
    reach_deadline(milestone)
    extend_to_now(milestone, bob)
    accept(invite(team, "bob"))
    assert marks() == {"ada": ("passed", shared), "bob": ("no bot", None)}


def test_leaving_before_the_deadline_leaves_the_bot_behind(milestone, ladder, team, bob, marks):
    accept(invite(team, "bob"))
    admitted(as_team(team), ladder)
    leave(team, bob)
    reach_deadline(milestone)
    assert marks()["bob"] == ("no bot", None)


def test_a_bot_disqualified_before_a_deadline_or_an_extension_is_listed_as_such(
    milestone, ladder, ada, bob, teacher, marks
):
    admitted(ada, ladder, "the same files")
    early, late = admitted(ada, ladder), admitted(bob, ladder)
    disqualify(early.bot, teacher, "Copied")
    reach_deadline(milestone)
    assert marks() == {"ada": ("disqualified", early), "bob": ("passed", late)}
    disqualify(late.bot, teacher, "Copied")
    extend_to_now(milestone, bob)
    assert marks()["bob"] == ("disqualified", late)
    assert list(gradebook(milestone.competition).table())[1][5:8] == [
        "disqualified",
        None,
        "bot v1",
    ]


@pytest.mark.parametrize("when", ["marked", "being tested", "not yet looked at"])
def test_a_deleted_account_keeps_its_row_and_its_mark(
    milestone, ladder, ada, marks, teacher, client, when
):
    upload = admitted(ada, ladder)
    client.force_login(ada)
    assert "keep your row in their gradebook" in client.get("/account/delete/").text
    next_one = set_milestone(ladder, milestone.reference, games=2)
    reach_deadline(milestone)
    {"marked": marks, "being tested": MilestoneRunner.advance_all}.get(when, list)()
    assert delete_account(ada) == (when != "marked")
    reach_deadline(next_one)
    assert marks()["ada"] == ("passed", upload)
    assert {s.state for s in class_progress(next_one)} == {"no bot"}
    finish_erasing()
    assert Submission.objects.get(pk=upload.pk).archive == ""

    client.force_login(teacher)
    member = milestone.competition.members.get(user=None)
    assert "account deleted" in client.get("/competitions/class/gradebook/").text
    assert "deleted their account" in client.get(f"/competitions/class/members/{member.pk}/").text
    with pytest.raises(Refused, match="deleted their account"):
        extend(milestone, member, timezone.now() + timedelta(days=1))
    with pytest.raises(Refused, match="cannot be played again"):
        void(member.marks.get(milestone=milestone).test.matches.get(), teacher, "Why not")


def test_a_former_teammates_pass_outlives_the_teams_source(
    milestone, ladder, team, ada, bob, marks
):
    accept(invite(team, "bob"))
    shared = admitted(as_team(team), ladder)
    reach_deadline(milestone)
    marks()
    leave(team, bob)
    delete_account(ada)
    extend_to_now(milestone, bob)
    assert marks()["bob"] == ("passed", shared)
    assert (Submission.objects.get(pk=shared.pk).archive, Match.objects.count()) == ("", 1)
