"""Must Not Follow's melds, in Python.

Cards travel as bytes, in the order in which a move spells them: 0 is B3, 1 is R3, 2 is B4 and so on
to 15 for R10; 16 is the black wild and 17 the red. A meld travels as its number, which is its place
in MELDS. The types used in a trick travel as one number, with a bit for each of MELD_TYPES.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeVar

from arena.melds.arguments import check_labels, check_number, sorted_cards

BLACK, RED = 0, 1
LOWEST, HIGHEST = 3, 10
WILD = 16
CARD_COUNT = 18
LARGEST_MELD = 4

Label = TypeVar("Label")


class MeldType(NamedTuple):
    name: str
    size: int
    colour: int
    step: int
    """From one card's value to the next: 1 in a run, else 0."""
    strays: int = 0
    """How many cards may be of the other colour."""


MELD_TYPES = (
    MeldType("red single", 1, RED, step=0),
    MeldType("black single", 1, BLACK, step=0),
    MeldType("red run of two", 2, RED, step=1),
    MeldType("black pair", 2, BLACK, step=0),
    MeldType("red triple", 3, RED, step=0, strays=1),
    MeldType("black run of three", 3, BLACK, step=1, strays=1),
    MeldType("red run of four", 4, RED, step=1),
    MeldType("black four of a kind", 4, BLACK, step=0),
)


class Meld(NamedTuple):
    cards: bytes
    type: int
    """Its place in MELD_TYPES."""
    reach: int
    """The highest floor that it can be played on: its lowest value, with wilds at their best."""

    def fits(self, floor: int, used: int) -> bool:
        return self.reach >= floor and not used >> self.type & 1

    def floor_after(self, floor: int) -> int:
        return floor if self.cards[0] >= WILD else LOWEST + self.cards[0] // 2


def _spellings(kind: MeldType, lowest: int) -> Iterator[bytes]:
    """Every way to make that type of meld from that value up."""
    naturals = [2 * (lowest - LOWEST + place * kind.step) for place in range(kind.size)]
    for colours in product((BLACK, RED), repeat=kind.size):
        if kind.size - colours.count(kind.colour) <= kind.strays:
            choices = [(n + c, WILD + c) for n, c in zip(naturals, colours, strict=True)]
            yield from (bytes(sorted(cards)) for cards in product(*choices))


def _all_melds() -> tuple[Meld, ...]:
    # Values rise, so each spelling is left with the highest one that it can stand for.
    best = {
        cards: (number, lowest)
        for number, kind in enumerate(MELD_TYPES)
        for lowest in range(LOWEST, HIGHEST + 1 - kind.step * (kind.size - 1))
        for cards in _spellings(kind, lowest)
    }
    return tuple(Meld(cards, *best[cards]) for cards in sorted(sorted(best), key=len))


MELDS = _all_melds()
_NUMBERS = {meld.cards: number for number, meld in enumerate(MELDS)}
_NEEDS = [
    sum(1 << LARGEST_MELD * card + meld.cards.count(card) - 1 for card in set(meld.cards))
    for meld in MELDS
]


def shedding_classify(cards: bytes | bytearray, /) -> int | None:
    """The meld that these cards make, in any order, or None."""
    return _NUMBERS.get(sorted_cards(cards, CARD_COUNT))


def shedding_fits(meld: int, floor: int, used: int, /) -> bool:
    """Whether the meld may join a trick that has this floor and has used these types."""
    check_number(meld, range(len(MELDS)), "meld")
    _check_trick(floor, used)
    return MELDS[meld].fits(floor, used)


def shedding_playable(
    hand: bytes | bytearray, floor: int, used: int, labels: tuple[Label, ...], /
) -> list[Label]:
    """The label of each meld in `hand` that fits the trick, in the order of MELDS."""
    check_labels(labels, len(MELDS))
    cards = sorted_cards(hand, CARD_COUNT)
    _check_trick(floor, used)
    # Four bits a card: whether the hand has at least one of it, two, three and four.
    missing = ~sum(
        (1 << min(cards.count(card), LARGEST_MELD)) - 1 << LARGEST_MELD * card
        for card in set(cards)
    )
    return [
        labels[number]
        for number, needs in enumerate(_NEEDS)
        if not needs & missing and MELDS[number].fits(floor, used)
    ]


def _check_trick(floor: int, used: int) -> None:
    check_number(floor, range(LOWEST, HIGHEST + 1), "floor")
    check_number(used, range(1 << len(MELD_TYPES)), "set of types")
