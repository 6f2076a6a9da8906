"""Every registered game conforms, and each check catches a game that is broken in its way."""

import random
import runpy
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from arena.conformance import CHECKS, check_game
from arena.games import OVER, Game, ImpossibleDeal, find_game, game_ids
from arena.games.avalanche import Avalanche
from arena.games.melding_snow import MeldingSnow
from arena.games.must_not_follow import MustNotFollow

EXAMPLE = Path(__file__).parents[3] / "examples" / "own-game" / "icicles" / "__init__.py"
Icicles = runpy.run_path(str(EXAMPLE))["Icicles"]

NOTHING_TO_CHECK = {
    "melding-snow": {"table"},
    "must-not-follow": {"table"},
    "avalanche": {"table", "sealed choices"},
    "snowball-fight": {"table", "sealed choices"},
    "snowman-meltdown": {"table", "sealed choices", "hidden pieces"},
}


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.slow
def test_every_game_conforms(game_id):
    findings = check_game(find_game(game_id))
    assert [finding.failure for finding in findings if finding.failure] == []
    idle = {finding.check for finding in findings if not finding.cases}
    assert idle == NOTHING_TO_CHECK.get(game_id, idle)


def test_a_game_with_no_luck_needs_only_five_methods():
    class Nim(Game):
        id, title, table_sizes, default_players = "nim", "Nim", range(2, 3), 2

        def __init__(self, players, variant=None):
            super().__init__(players, variant)
            self.actor, self.taken = 0, []

        def _list_moves(self):
            return ["1", "2"]

        def _apply(self, move):
            self.log.append({"type": "take", "seat": self.actor, "count": int(move)})
            self.taken.append(int(move))
            self.actor = OVER if sum(self.taken) >= 7 else 1 - self.actor

        def scores(self):
            return [int(self.actor == OVER and len(self.taken) % 2 != seat) for seat in (0, 1)]

        def view(self, seat):
            return {"taken": self.taken.copy()}

        @classmethod
        def sample(cls, view, rng):
            game = cls(2)
            for taken in view["taken"]:
                game.apply(str(taken))
            return game

    assert [finding.failure for finding in check_game(Nim)] == [None] * len(CHECKS)


BROKEN = []


def fails(check, complaint):
    def register(game):
        BROKEN.append(pytest.param(game, check, complaint, id=game.__name__))
        return game

    return register


@fails("ending", "has not ended")
class NeverEnds(Icicles):
    def _show(self):
        self.choices, self.actor = [], 0


@fails("ending", "has no legal move")
class GetsStuck(Icicles):
    def _show(self):
        super()._show()
        self.actor = 0


@fails("ending", "ranks go 1, 2, 2, 4")
class RanksFromZero(Icicles):
    def ranks(self):
        return [rank - 1 for rank in super().ranks()]


@fails("moves", "listed twice")
class ListsAMoveTwice(Icicles):
    def _list_moves(self):
        return super()._list_moves() * 2


@fails("moves", "was not refused")
class TakesAnySpelling(Icicles):
    def apply(self, move):
        super().apply(move.strip())


@fails("moves", "a refused move changed the game")
class FinesAWrongMove(Icicles):
    def _objection(self, move):
        self.points[0] -= 1
        return "no"


@fails("chance", "two records from the same random numbers")
class HasItsOwnLuck(Icicles):
    luck = random.Random(1)

    def draw(self, rng):
        return super().draw(self.luck)


@fails("chance", "was not refused")
class TakesAnyDeal(Icicles):
    def _apply_chance(self, record):
        with suppress(ImpossibleDeal):
            super()._apply_chance(record)


@fails("conservation", "a move lost ['")
class LosesACard(Icicles):
    def _show(self):
        super()._show()
        self.shown.pop()


@fails("replay", "two different games")
class RemembersOtherGames(Icicles):
    bonus = count()

    def _show(self):
        super()._show()
        self.points[0] += next(self.bonus)


@fails("copy", "playing a copy changed its original")
class SharesWithItsCopy(Icicles):
    def copy(self):
        twin = super().copy()
        twin.points = self.points
        return twin


@fails("sample", "sampled view differs in scores")
class SampleForgetsTheScores(Icicles):
    @classmethod
    def sample(cls, view, rng):
        return super().sample({**view, "scores": [0] * view["players"]}, rng)


@fails("messages", "later play changed")
class GivesOutItsOwnList(Icicles):
    def scores(self):
        return self.points


@fails("messages", "a field that its type does not name")
class HasAnUndeclaredField(Avalanche):
    table_sizes = range(3, 4)

    def view(self, seat):
        return {**super().view(seat), "extra": 1}


@fails("words", "logged no event")
class ChoosesInSilence(Icicles):
    def _apply(self, move):
        super()._apply(move)
        self.log = [event for event in self.log if event["type"] != "choose"]


@fails("words", "`explain_ranks` gave ['Player 0'")
class ExplainsInAList(Icicles):
    def explain_ranks(self, names):
        return names


@fails("words", "`explain_ranks` changed the game")
class SortsItsPointsToExplainThem(Icicles):
    def explain_ranks(self, names):
        self.points.sort()
        return f"{self.points.pop()} points win."


@fails("hidden pieces", "from: view")
class ShowsAHandAndSamplesItFaithfully(Icicles):
    def view(self, seat):
        return {**super().view(seat), "next": self.hands[(seat + 1) % self.players].copy()}

    @classmethod
    def sample(cls, view, rng):
        game = super().sample(view, rng)
        game.hands[(view["seat"] + 1) % game.players] = view["next"].copy()
        return game


@fails("hidden pieces", "from: events")
class AnnouncesEveryDraw(Avalanche):
    table_sizes = range(3, 4)

    def _draw_cards(self, seat, most):
        super()._draw_cards(seat, most)
        del self.log[-1]["only"]


@fails("hidden pieces", "from: frame")
class ShowsAGiftToItsOwner(MeldingSnow):
    table_sizes = range(4, 5)

    def frame(self, seat=None):
        own = [self.piles[pile] for pile, owner in self.gifts.items() if owner == seat]
        return {**super().frame(seat), "own": own}


@fails("hidden pieces", "from: view")
class SeesEveryHandThatWasTraded(MustNotFollow):
    table_sizes = range(4, 5)

    def _known(self, holder, seat):
        return super()._known(holder, None if len(self.seen_by[holder]) > 1 else seat)


@fails("sealed choices", "sealed choice from: events")
class AnnouncesAChoice(Icicles):
    def events(self, seat, since=0):
        return [e for e in self.log[since:] if e["type"] != "deal" or e["only"] == seat]


@fails("sealed choices", "sealed choice from: legal")
class OrdersMovesByAnEarlierChoice(Icicles):
    def _list_moves(self):
        return super()._list_moves()[:: -1 if sum(map(int, self.choices)) % 2 else 1]


@pytest.mark.parametrize(("game", "check", "complaint"), BROKEN)
def test_a_broken_game_is_caught(game, check, complaint):
    (finding,) = check_game(game, checks=[check])
    assert finding.check == check
    assert complaint in (finding.failure or "it passed")


def test_every_check_has_a_broken_game():
    assert {case.values[1] for case in BROKEN} == set(CHECKS)
