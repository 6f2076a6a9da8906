"""The cards, and the melds they make."""

from collections import Counter

from arena.games.hands import packing
from arena.melds.shedding import HIGHEST, LOWEST, MELD_TYPES, MELDS

DECK = Counter(
    {
        card: copies
        for value in range(LOWEST, HIGHEST + 1)
        for card, copies in [(f"B{value}", (value + 1) // 2), (f"R{value}", value // 2)]
    }
)
HAND_SIZE = 13
WILDS = ("BW", "RW")
CARDS = (*DECK, *WILDS)

packed, named = packing(CARDS)

NATURALS = bytes(packed(DECK))
RED_THREE = CARDS.index("R3")

TYPE_NAMES = tuple(kind.name for kind in MELD_TYPES)
RED_RUN_OF_FOUR = TYPE_NAMES.index("red run of four")
BLACK_FOUR = TYPE_NAMES.index("black four of a kind")

PLAYS = {" ".join(["play", *named(meld.cards)]): meld for meld in MELDS}
PLAY_MOVES = tuple(PLAYS)
