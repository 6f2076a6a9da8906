"""Attack whenever you can, for free if possible, and keep your coins for reaching a victim."""

from collections.abc import Sequence
from random import Random

from arena.games.snowman_meltdown import View
from arena.games.snowman_meltdown.board import fares
from arena.house import Effort

VERSION = 1
EFFORT = Effort(steps=120, depth=8, per_point=0.2)


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    match view["phase"]:
        case "move":
            prey = {
                square
                for seat, snowmen in enumerate(view["snowmen"])
                if seat != view["seat"]
                for square, _ in snowmen
            }
            return max(legal, key=lambda move: _worth(move, view, prey) + rng.random())
        case "attack":
            return min((move for move in legal if move.startswith("blast")), key=_size)
        case "answer":
            return legal[0]
        case _:
            return "field none"


def _worth(move: str, view: View, prey: set[str]) -> int:
    if move.startswith("melt"):
        return _size(move) - 5
    _, square, _, to = move.split()
    fare = fares(square, view["tiles"][square], view["suits"][view["seat"]])[to]
    return 2 * (to in prey) - fare


def _size(move: str) -> int:
    return int(move[-1])
