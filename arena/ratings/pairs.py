"""Head-to-head totals. They are whole numbers, so the order of results cannot matter."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Totals = NDArray[Any]
"""Many pairs, one to a row: whole numbers, until they are `discounted`."""


class Pair(NamedTuple):
    """How often `first` finished above, level with and below `second`, the greater id."""

    first: int
    second: int
    wins: int
    ties: int
    losses: int

    def as_one_match(self) -> "Pair":
        """These games as a single win, tie or loss."""
        lead = self.wins - self.losses
        return Pair(self.first, self.second, int(lead > 0), int(lead == 0), int(lead < 0))


def as_totals(pairs: Iterable[Sequence[int]] | Totals) -> Totals:
    if isinstance(pairs, np.ndarray):
        return pairs
    return np.fromiter(chain.from_iterable(pairs), np.int64).reshape(-1, len(Pair._fields))


def discounted(totals: Totals, repeats: Sequence[int] | Totals) -> Totals:
    """Each pair's results, in the same proportions, cut down to its number of distinct games."""
    if not np.any(repeats):
        return totals
    games = totals[:, 2:].sum(axis=1)
    share = (games - repeats) / games.clip(min=1)
    return np.column_stack([totals[:, :2], totals[:, 2:] * share[:, None]])


def meetings(table: Sequence[int]) -> Counter[tuple[int, int]]:
    """How many results one game at this table gives each pair, since a bot may have two seats."""
    return Counter((a, b) for a, b in combinations(sorted(table), 2) if a != b)


class Tally:
    def __init__(self) -> None:
        self._totals: dict[tuple[int, int], list[int]] = {}

    def add(self, table: Sequence[int], games: Iterable[Sequence[int]]) -> None:
        """Count games among the bots in `table`, each given as their ranks in that order."""
        by_id = sorted(range(len(table)), key=table.__getitem__)
        meetings = [
            (a, b, self._totals.setdefault((table[a], table[b]), [0, 0, 0]))
            for a, b in combinations(by_id, 2)
            if table[a] != table[b]
        ]
        for ranks in games:
            for a, b, totals in meetings:
                totals[1 + (ranks[a] > ranks[b]) - (ranks[a] < ranks[b])] += 1

    def pairs(self) -> list[Pair]:
        return [Pair(*bots, *totals) for bots, totals in sorted(self._totals.items())]
