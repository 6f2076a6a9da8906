"""Sharing a field out among tables, so that the wrong people do not sit together.

A cost is laid on each pair that might share a table, and the seating with the least total is
sought. Empty seats take part like anyone else, which is how byes and house bots are shared evenly.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from arena.tournaments.record import HOUSE

Matrix = NDArray[np.int64]
Seats = tuple[int, ...]

# Each outweighs any sum of those below it.
_TWO_GAPS = 1 << 54
_ANOTHER_GAP = 1 << 42
_REMATCH = 1 << 26

MOST_TO_PAIR_EXACTLY = 20
"""In a larger field swaps find a pairing with no rematch, until half the field has been met."""


class SeatingHistory:
    """How often each has sat with each other, and with an empty seat."""

    def __init__(self, entrants: int, tables: Iterable[Seats] = ()) -> None:
        # HOUSE is -1, so it has the last row and column.
        self.met: Matrix = np.zeros((entrants + 1, entrants + 1), np.int64)
        self.add(tables)

    def add(self, tables: Iterable[Seats]) -> None:
        if rows := list(tables):
            seats = np.array(rows)
            np.add.at(self.met, (seats[:, :, None], seats[:, None, :]), 1)

    @property
    def all_have_met(self) -> bool:
        return bool(self.met[:HOUSE, :HOUSE].all())

    def seat(self, order: Sequence[int], players: int, wishes: Matrix | int = 0) -> list[Seats]:
        """Tables for those in `order`, starting from that order cut into tables.

        First it evens out the empty seats, then it avoids rematches, then it heeds `wishes`: small
        costs for each pair of positions in the order, once that is `padded`.
        """
        field = np.array(padded(order, players))
        gap = field == HOUSE
        met = self.met[np.ix_(field, field)]
        costs = met * np.where(gap[:, None] | gap, _ANOTHER_GAP, _REMATCH) + wishes
        costs[np.ix_(gap, gap)] = _TWO_GAPS
        np.fill_diagonal(costs, 0)
        tables = _after_swaps(costs, players)
        small = players == 2 and len(field) <= MOST_TO_PAIR_EXACTLY
        if small and any(met[pair] for pair in tables):
            tables = _best_pairs(costs)
        return [house_last(field[list(table)].tolist()) for table in tables]


def padded(order: Sequence[int], players: int) -> list[int]:
    return [*order, *[HOUSE] * (-len(order) % players)]


def house_last(seats: Iterable[int]) -> Seats:
    return tuple(sorted(seats, key=lambda entrant: entrant == HOUSE))


def _after_swaps(costs: Matrix, players: int) -> list[Seats]:
    """Swaps two people at a time, for as long as any swap lowers the total."""
    count = len(costs)
    everyone = np.arange(count)
    table_of = everyone // players
    cost_at = costs.reshape(count, -1, players).sum(axis=2)
    improved = True
    while improved:
        improved = False
        for a in range(count):
            here = table_of[a]
            now = cost_at[a, here] + cost_at[everyone, table_of]
            gains = now - (cost_at[a, table_of] + cost_at[:, here] - 2 * costs[a])
            gains[table_of == here] = 0
            if gains[b := gains.argmax()] > 0:
                change = costs[b] - costs[a]
                cost_at[:, here] += change
                cost_at[:, table_of[b]] -= change
                table_of[a], table_of[b] = table_of[b], here
                improved = True
    return sorted(map(tuple, table_of.argsort(kind="stable").reshape(-1, players).tolist()))


def _best_pairs(matrix: Matrix) -> list[Seats]:
    costs = matrix.tolist()

    @cache
    def best(left: Seats) -> tuple[int, list[Seats]]:
        if not left:
            return 0, []
        choices = []
        for index in range(1, len(left)):
            total, pairs = best(left[1:index] + left[index + 1 :])
            choices.append((total + costs[left[0]][left[index]], index, pairs))
        total, index, pairs = min(choices)
        return total, [(left[0], left[index]), *pairs]

    return best(tuple(range(len(costs))))[1]
