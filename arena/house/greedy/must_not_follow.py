"""Shed as many cards as you can each turn, low ones first, since the floor only rises."""

from collections.abc import Sequence
from random import Random

from arena.games.must_not_follow import View
from arena.games.must_not_follow.cards import PLAYS

VERSION = 1


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    match view["phase"]:
        case "play":
            plays = [move for move in legal if move != "pass"]
            return max(plays, key=_longest_then_lowest, default="pass")
        case "close":
            return "end"
        case "discard":
            return f"discard {view['hand'][0]}"
        case "declare":
            return "keep"
        case _:
            return legal[-1]


def _longest_then_lowest(move: str) -> tuple[int, int]:
    meld = PLAYS[move]
    return len(meld.cards), -meld.reach
