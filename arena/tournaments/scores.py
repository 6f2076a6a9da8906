"""Head-to-head totals, and the ratings that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from statistics import fmean

import numpy as np

from arena.ratings.fit import Estimate, fit
from arena.ratings.pairs import Totals, discounted
from arena.ratings.repeats import Seen
from arena.tournaments.record import HOUSE, Seating


def exactly(score: float) -> float:
    """Round a score, so that equal ones compare equal whatever order they were added up in."""
    return round(score, 9)


class HeadToHead:
    """In matrices, since a round robin of 500 has 124,750 tables."""

    def __init__(self, tables: Iterable[Seating]) -> None:
        tables = list(tables)
        seatings = {table.seats for table in tables}
        self.table_size = max([2, *(len(seats) - seats.count(HOUSE) for seats in seatings)])
        """The house apart. The more at one table, the less each pair of them tells."""
        self._entrants = np.array(sorted({HOUSE}.union(*seatings)))
        self._halves, self._games, self._repeats = np.zeros(
            (3, len(self._entrants), len(self._entrants)), np.int64
        )
        self.repeats = Counter[int]()
        """By entrant, its games that repeat an earlier one."""
        by_size, seen = defaultdict(list), Seen()
        for table in tables:
            if table.result:
                by_size[len(table.seats)].append(table)
                if table.result.fingerprints and len(table.entrants) > 1:
                    self._add_repeats(table, seen.add(table.result.fingerprints))
        for size, played in by_size.items():
            self._add(played, size)
        # The house is the first.
        self._games[0] = self._games[:, 0] = 0
        np.fill_diagonal(self._games, 0)

    def _add(self, tables: list[Seating], size: int) -> None:
        results = [table.result for table in tables if table.result]
        seats = np.fromiter(chain.from_iterable(table.seats for table in tables), np.int64)
        rows = chain.from_iterable(result.halves for result in results)
        halves = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, size, size)
        games = np.array([result.games for result in results]).reshape(-1, 1, 1)
        at = self._entrants.searchsorted(seats).reshape(-1, size)
        np.add.at(self._halves, (at[:, :, None], at[:, None, :]), halves)
        np.add.at(self._games, (at[:, :, None], at[:, None, :]), games)

    def _add_repeats(self, table: Seating, games: int) -> None:
        self.repeats.update(dict.fromkeys(table.entrants, games))
        at = self._entrants.searchsorted(table.entrants)
        self._repeats[np.ix_(at, at)] += games

    def shares(self, entrant: int) -> dict[int, float]:
        """For each opponent met, the share of their games that it finished ahead in."""
        if entrant not in self._entrants:
            return {}
        row = self._entrants.searchsorted(entrant)
        met = self._games[row].nonzero()
        shares = self._halves[row][met] / (2 * self._games[row][met])
        return dict(zip(self._entrants[met].tolist(), shares.tolist(), strict=True))

    def score(self, entrant: int) -> float | None:
        """Its mean share against its opponents. Each counts once, however often they met."""
        shares = self.shares(entrant)
        return exactly(fmean(shares.values())) if shares else None

    def pairs(self) -> Totals:
        """The totals, for a fit. Two ties are given as a win and a loss, which it treats alike."""
        a, b = np.triu(self._games).nonzero()
        halves, games = self._halves[a, b], self._games[a, b]
        outcomes = (halves // 2, halves % 2, games - (halves + 1) // 2)
        totals = np.column_stack([self._entrants[a], self._entrants[b], *outcomes])
        return discounted(totals, self._repeats[a, b])

    def ratings(self) -> dict[int, Estimate]:
        # The house is in no pair, so this anchor leaves the field's mean at 1500.
        return fit(self.pairs(), self.table_size, anchor=HOUSE)
