"""Shed your lowest cards first, as many as you can: the floor only rises, and strands them."""

from collections.abc import Sequence
from random import Random

from arena.games.must_not_follow import View
from arena.games.must_not_follow.cards import PLAYS
from arena.house import Effort
from arena.melds.shedding import HIGHEST

VERSION = 1
EFFORT = Effort(steps=120, one_deal=True, per_point=0.3)


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    match view["phase"]:
        case "play":
            return min((move for move in legal if move != "pass"), key=_urgency, default="pass")
        case "close":
            return "end"
        case "discard":
            return f"discard {view['hand'][0]}"
        case "declare":
            return "keep"
        case _:
            return legal[-1]


def _urgency(move: str) -> tuple[int, int]:
    meld = PLAYS[move]
    return meld.floor_after(HIGHEST), -len(meld.cards)
