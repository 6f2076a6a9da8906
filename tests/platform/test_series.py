"""What tournaments, milestones and comparisons have in common."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import IntegrityError

from snowpit.bots.versions import retire
from snowpit.classes.milestones import delete_milestone
from snowpit.classes.runner import MilestoneRunner
from snowpit.comparisons.models import Pair
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare, stop
from snowpit.matches.models import Match
from snowpit.matches.queue import cancel, retry
from snowpit.matches.rulings import void_match
from snowpit.operations.models import Flag
from snowpit.tournaments.runner import TournamentRunner
from tests.platform.competitions.classroom import admitted, make_private, set_milestone
from tests.platform.playing import FIRST_MOVE, house, queue_rated
from tests.platform.tournaments.events import copy_of, started


def a_comparison(user, ladder):
    return compare(user, admitted(user, ladder), admitted(user, ladder, source=FIRST_MOVE))


@pytest.fixture(params=[TournamentRunner, MilestoneRunner, ComparisonRunner])
def two_of_a_kind(request, worker, ladder, ada, bob, staff, settings):
    """Two runners, each with its first matches queued."""
    kind, settings.COMPARISON_GAMES = request.param, 4
    if kind is ComparisonRunner:
        return [kind(a_comparison(user, ladder)) for user in (ada, bob)]
    upload = admitted(ada, ladder)
    if kind is TournamentRunner:
        field = [upload, copy_of(upload, "rival")]
        return [kind(started(field)) for _ in range(2)]
    make_private(ladder, staff, ada)
    milestones = [set_milestone(ladder) for _ in range(2)]
    kind.advance_all()
    return [kind(milestone) for milestone in milestones]


def play_out(worker, kind):
    kind.advance_all()
    while worker.play_one():
        kind.advance_all()


def statuses(runner):
    return set(runner.matches().values_list("status", flat=True))


@pytest.mark.parametrize("error", [ZeroDivisionError, IntegrityError])
@pytest.mark.slow
def test_an_exception_in_one_holds_up_no_other(two_of_a_kind, monkeypatch, error):
    first, second = two_of_a_kind
    kind, broken = type(first), set(first.matches())
    forget = kind.forget

    def forget_or_raise(self, annulled):
        if broken & set(annulled):
            raise error("broken")
        forget(self, annulled)

    monkeypatch.setattr(kind, "forget", forget_or_raise)
    cancel(Match.objects.all())
    kind.advance_all()
    assert (statuses(first), statuses(second)) == ({"cancelled"}, {"queued"})
    assert "broken" in Flag.objects.get().text


@pytest.mark.slow
def test_a_void_match_is_replaced_even_after_the_end(two_of_a_kind, worker, staff):
    runner = two_of_a_kind[0]
    play_out(worker, type(runner))
    played = list(runner.matches())
    void_match(played[0], staff, "A power cut")
    play_out(worker, type(runner))
    assert played[0] not in runner.matches()
    assert (runner.matches().count(), statuses(runner)) == (len(played), {"finished"})


@pytest.mark.slow
def test_a_void_match_leaves_a_comparisons_totals(worker, ladder, ada, staff, settings):
    settings.COMPARISON_GAMES = 40
    comparison = a_comparison(ada, ladder)
    play_out(worker, ComparisonRunner)
    kept, voided = comparison.pairs.order_by("pk")
    void_match(voided.old, staff, "A power cut")
    ComparisonRunner.advance_all()
    stop(comparison)
    assert (comparison.games, comparison.test.deals) == (2 * kept.new.games, kept.new.deals)
    assert {deal["new_match"] for deal in comparison.widest} <= {kept.new_id}

    void_match(kept.new, staff, "Another")
    ComparisonRunner.advance_all()
    comparison.refresh_from_db()
    assert (comparison.status, comparison.games, comparison.widest) == ("stopped", 0, [])


def test_what_ends_leaves_no_match_to_retry_for_nobody(ladder, ada, staff):
    comparison = a_comparison(ada, ladder)
    make_private(ladder, staff, ada)
    milestone = set_milestone(ladder)
    MilestoneRunner.advance_all()
    queue_rated(ladder, comparison.old, house(ladder, "random"))
    assert Match.objects.update(status="failed") == 4

    ComparisonRunner.advance_all()
    delete_milestone(milestone)
    retire(comparison.old.bot)
    assert retry(Match.objects.all()) == 0


def test_the_upgrade_cancels_those_that_were_left(ladder, ada, bob):
    ended, running = a_comparison(ada, ladder), a_comparison(bob, ladder)
    Match.objects.update(status="failed")
    Pair.objects.filter(comparison=ended).delete()
    import_module("snowpit.matches.migrations.0004_cancel_unwanted").cancel_unwanted(apps, None)
    assert set(Match.objects.filter(status="failed")) == set(ComparisonRunner(running).matches())
