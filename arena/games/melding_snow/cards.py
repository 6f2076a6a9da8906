"""The cards, the melds they make, and what they score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from arena.games.hands import packing
from arena.melds.climbing import MELDS

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
JOKERS = ["JK", "JK"]
POINTS = {"6": 1, "8": 2, "9": 1, "10": 1, "Q": 1, "JK": 1}
RISING_BONUS = 5

packed, named = packing(RANKS)


@cache
def deck(players: int) -> Counter[str]:
    return Counter(dict.fromkeys(RANKS if players == 4 else RANKS[2:], 4))


def points(cards: Iterable[str]) -> int:
    return sum([POINTS.get(card, 0) for card in cards])


def bonuses(column: Sequence[int | None]) -> list[int]:
    """For each space but the last, what it earns by being less than the one below it."""
    return [
        RISING_BONUS if upper is not None and lower is not None and upper < lower else 0
        for upper, lower in pairwise(column)
    ]


def column_score(column: Sequence[int | None]) -> int:
    return sum(space or 0 for space in column) + sum(bonuses(column))


class Play(NamedTuple):
    meld: int
    ranks: bytes
    cards: list[str]


PLAYS = {
    " ".join(["play", *named(meld.cards)]): Play(number, meld.cards, named(meld.cards))
    for number, meld in enumerate(MELDS)
}
PLAY_MOVES = tuple(PLAYS)
