"""A game's greedy bot gets a new version while events are under way."""

import sys
from types import SimpleNamespace

import pytest

from arena import parts
from arena.games import find_game
from arena.house import SEARCH, find_version, stand_in
from snowpit.classes.progress import class_progress
from snowpit.classes.runner import MilestoneRunner
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare
from snowpit.ladders.services import bring_up_to_date
from snowpit.matches.house import rescue_matches
from snowpit.matches.models import Match, Seat
from snowpit.operations.models import Flag
from tests.platform.competitions.classroom import (
    admitted,
    play_milestones,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import FIRST_MOVE, house, upload
from tests.platform.tournaments.events import play_on, started

pytestmark = pytest.mark.slow

PACKAGE = "arena.games.melding_snow"


@pytest.fixture
def upgrade(ladder, monkeypatch):
    """Gives the list of moves that the new version is asked for."""

    def install(*, keeping):
        old, asked = parts.module(ladder.game_rules, "greedy"), []
        new = SimpleNamespace(VERSION=2, choose=lambda _, legal, rng: asked.append(1) or legal[0])
        monkeypatch.setitem(sys.modules, f"{PACKAGE}.greedy", new)
        if keeping:
            monkeypatch.setitem(sys.modules, f"{PACKAGE}.greedy_v1", old)
        parts.module.cache_clear()
        bring_up_to_date(ladder)
        rescue_matches(ladder)
        return asked

    yield install
    parts.module.cache_clear()


@pytest.fixture
def half_marked(competition, ladder, worker, ada, bob):
    milestone = set_milestone(ladder, house(ladder, "greedy"), games=2)
    admitted(ada, ladder)
    admitted(bob, ladder, source="raise SystemExit(1)")
    reach_deadline(milestone)
    MilestoneRunner.advance_all()
    worker.play_one()
    MilestoneRunner.advance_all()
    return milestone


@pytest.mark.parametrize(("keeping", "version"), [(True, 1), (False, 2)])
@pytest.mark.parametrize("stranded", [False, True])
def test_a_whole_class_meets_one_version(half_marked, upgrade, worker, keeping, version, stranded):
    if stranded:
        error = "RuntimeError: This worker has house:greedy@2, not house:greedy@1."
        Match.objects.filter(status="queued").update(status="failed", error=error)
    asked = upgrade(keeping=keeping)
    play_milestones(worker)
    half_marked.refresh_from_db()
    assert [each.series.finished for each in class_progress(half_marked)] == [True, True]
    met = Seat.objects.filter(match__in=half_marked.series.values("matches"), entrant=1)
    assert [seat.submission.version for seat in met] == [version] * 2
    told = Flag.objects.filter(key__startswith="house/milestone").exists()
    assert bool(asked) == bool(half_marked.notice) == told == (not keeping)


@pytest.mark.parametrize("keeping", [True, False])
def test_no_other_event_is_stranded(ladder, worker, upgrade, ada, bob, settings, keeping):
    settings.COMPARISON_GAMES = 8
    old, new = admitted(ada, ladder), admitted(ada, ladder, source=FIRST_MOVE)
    cup, comparison = started([new, admitted(bob, ladder)]), compare(ada, new, old)
    waiting = upload(ada, ladder, "waiting")
    asked = upgrade(keeping=keeping)
    ComparisonRunner.advance_all()
    cup = play_on(worker, cup)
    for _ in range(3):
        ComparisonRunner.advance_all()
        worker.play_waiting_matches()
    waiting.refresh_from_db()
    comparison.refresh_from_db()
    assert (cup.status, waiting.status, bool(cup.notice)) == ("finished", "active", not keeping)
    assert comparison.status == ("finished" if keeping else "stopped")
    assert not asked


@pytest.mark.parametrize("keeping", [True, False])
def test_the_organiser_is_warned_before_an_extension_retests_the_class(
    half_marked, upgrade, worker, teacher, client, keeping
):
    play_milestones(worker)
    upgrade(keeping=keeping)
    client.force_login(teacher)
    voiding = f"/matches/{Match.objects.first().pk}/void/"
    for address in (f"/competitions/class/milestones/{half_marked.pk}/", voiding):
        assert ("whole class is tested again" in client.get(address).text) == (not keeping)


def test_the_old_search_has_the_old_guide_and_effort(upgrade):
    game = find_game("melding-snow")
    guide, before = stand_in(game), find_version(game, SEARCH, 1)
    upgrade(keeping=True)
    assert find_version(game, SEARCH, 1, guide) == before != find_version(game, SEARCH, 1)


def test_bots_get_no_old_version():
    assert parts.is_kept_from_bots(parts.old_greedy(12))
    assert not parts.is_kept_from_bots("greedy_values")
