"""A deleted account's source is erased, so no match may be left waiting to play it."""

import pytest

from snowpit.bots.versions import retire
from snowpit.challenges.services import challenge
from snowpit.classes.runner import MilestoneRunner
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare
from snowpit.errors import Refused
from snowpit.matches.models import Match
from snowpit.profile.deletion import delete_account
from tests.platform.competitions.classroom import (
    admitted,
    make_private,
    play_milestones,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import FIRST_MOVE


def test_the_matches_that_it_was_waiting_for_are_cancelled(ladder, ada, bob, staff):
    make_private(ladder, staff, ada, bob)
    old, new = admitted(ada, ladder, source=FIRST_MOVE), admitted(ada, ladder)
    set_milestone(ladder)
    MilestoneRunner.advance_all()
    compare(ada, new, old)
    challenge(bob, admitted(bob, ladder).bot, [new.bot], [], 1)
    delete_account(ada)
    assert set(Match.objects.values_list("purpose", "status")) == {
        ("milestone", "cancelled"),
        ("comparison", "cancelled"),
        ("challenge", "cancelled"),
    }


def test_a_comparison_goes_on_against_the_opponents_that_are_left(
    ladder, ada, bob, worker, settings
):
    settings.COMPARISON_GAMES = 4
    for bot in ladder.bots.all():
        retire(bot)
    admitted(bob, ladder)
    comparison = compare(ada, admitted(ada, ladder), admitted(ada, ladder, source=FIRST_MOVE))
    delete_account(bob)
    ComparisonRunner.advance_all()
    worker.play_waiting_matches()
    ComparisonRunner.advance_all()
    comparison.refresh_from_db()
    assert (comparison.status, comparison.games) == ("finished", 4)


def test_a_bot_to_beat_stays_until_its_milestone_is_marked(ladder, ada, bob, worker):
    make_private(ladder, bob, ada)
    milestone = set_milestone(ladder, admitted(bob, ladder, "reference"))
    admitted(ada, ladder)
    with pytest.raises(Refused, match="reference v1 is the bot to beat in First"):
        delete_account(bob)
    reach_deadline(milestone)
    with pytest.raises(Refused, match="the bot to beat"):
        delete_account(bob)
    play_milestones(worker)
    delete_account(bob)
    assert milestone.marks.get().test.finished
