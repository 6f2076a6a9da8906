"""Melding Snow's melds, in Python.

A card is its rank, from 0 for a two to 12 for an ace, and cards travel as bytes. A meld travels as
its number, which is its place in MELDS.
"""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, TypeVar

from arena.melds.arguments import check_labels, check_number, sorted_cards

RANK_COUNT = 13
LARGEST_SET = 4

Label = TypeVar("Label")


class Kind(Enum):
    SINGLE = "single"
    SET = "set"
    RUN = "run"


class Meld(NamedTuple):
    kind: Kind
    size: int
    rank: int
    """That of its lowest card."""

    @property
    def cards(self) -> bytes:
        if self.kind is Kind.RUN:
            return bytes(range(self.rank, self.rank + self.size))
        return bytes([self.rank] * self.size)

    def beats(self, other: "Meld") -> bool:
        if other.kind is Kind.SINGLE and self.kind is not Kind.SINGLE:
            return True
        return self.kind is other.kind and (self.size, self.rank) > (other.size, other.rank)


MELDS = (
    *(Meld(Kind.SINGLE, 1, rank) for rank in range(RANK_COUNT)),
    *(
        Meld(Kind.SET, size, rank)
        for size in range(2, LARGEST_SET + 1)
        for rank in range(RANK_COUNT)
    ),
    *(
        Meld(Kind.RUN, size, rank)
        for size in range(2, RANK_COUNT + 1)
        for rank in range(RANK_COUNT - size + 1)
    ),
)
_NUMBERS = {meld.cards: number for number, meld in enumerate(MELDS)}


def climbing_classify(cards: bytes | bytearray, /) -> int | None:
    """The meld that these cards make, in any order, or None."""
    return _NUMBERS.get(sorted_cards(cards, RANK_COUNT))


def climbing_beats(meld: int, other: int, /) -> bool:
    return _meld(meld).beats(_meld(other))


def climbing_playable(
    hand: bytes | bytearray, on: int | None, labels: tuple[Label, ...], /
) -> list[Label]:
    """The label of each meld in `hand` that beats `on` (None to lead), in the order of MELDS."""
    check_labels(labels, len(MELDS))
    held = sorted(_NUMBERS[cards] for cards in _melds_in(sorted_cards(hand, RANK_COUNT)))
    if on is None:
        return [labels[number] for number in held]
    last = _meld(on)
    return [labels[number] for number in held if MELDS[number].beats(last)]


def _melds_in(hand: bytes) -> Iterator[bytes]:
    for rank in set(hand):
        for size in range(1, min(hand.count(rank), LARGEST_SET) + 1):
            yield bytes([rank] * size)
        top = rank + 1
        while top in hand:
            top += 1
            yield bytes(range(rank, top))


def _meld(number: int) -> Meld:
    check_number(number, range(len(MELDS)), "meld")
    return MELDS[number]
