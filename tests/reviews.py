"""For tests of reviews. None may depend on what a master chooses, since masters change."""

import msgspec
import pytest

from arena.games import find_game
from arena.house import master
from arena.review import Move, Review
from arena.review.accounts import accounts_of, swings_of
from arena.review.weighing import decisions
from tests.services import absent

REVIEWED = "avalanche"


@pytest.fixture
def quick_master(monkeypatch):
    """The real masters, in this process, on a fiftieth of their budget for a review."""
    if not master.is_built(find_game(REVIEWED)):
        absent("the masters are not compiled")
    usual = master.settings

    def quick(game):
        return msgspec.structs.replace(usual(game), review=usual(game).review // 50)

    monkeypatch.setattr(master, "settings", quick)


def made_up_review(replay, losses):
    """`losses` gives each seat's first few moves theirs. The better move is any other."""
    left, moves = {seat: list(own) for seat, own in losses.items()}, []
    for step, played, game in decisions(replay):
        loss = own.pop(0) if (own := left.get(game.actor)) else 0
        best = next(move for move in game.legal() if (move != played) == bool(loss))
        moves.append(Move(step, game.actor, played, best, loss, 0.5 - loss))
    return Review(1, moves, swings_of(moves, len(replay.players)), accounts_of(replay, moves))
