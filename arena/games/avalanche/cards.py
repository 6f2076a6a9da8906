"""The cards, the sets they make, and what one set does to another."""

from collections import Counter
from typing import Literal, NamedTuple

from arena.games.hands import packing

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "JK")
DECK = Counter({**dict.fromkeys(RANKS, 8), "JK": 6})

packed, named = packing(RANKS)


class Set(NamedTuple):
    size: int
    rank: int
    cards: list[str]

    def effect_on(self, previous: "Set") -> Literal["grow", "stop", "fall"]:
        if (self.size, self.rank) >= (previous.size, previous.rank):
            return "grow"
        return "stop" if self.size == previous.size > 1 else "fall"


SETS = {
    "play" + f" {card}" * size: Set(size, rank, [card] * size)
    for rank, card in enumerate(RANKS)
    for size in range(1, DECK[card] + 1)
}
MOVES_BY_RANK = [[move for move in SETS if SETS[move].rank == rank] for rank in range(len(RANKS))]
"""Each rank's moves, smallest set first."""
