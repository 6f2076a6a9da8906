"""Head-to-head totals, and the ratings that follow from them."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from arena.ratings.fit import Estimate, fit
from arena.ratings.pairs import Pair
from arena.tournaments.record import HOUSE, Seating


def exactly(score: float) -> float:
    """Round a score, so that equal ones compare equal whatever order they were added up in."""
    return round(score, 9)


class HeadToHead:
    def __init__(self, tables: Iterable[Seating]) -> None:
        self._totals: dict[int, dict[int, list[int]]] = defaultdict(dict)
        self.table_size = 2
        """The house apart. The more at one table, the less each pair of them tells."""
        for table in tables:
            self.table_size = max(self.table_size, len(table.entrants))
            for entrant, opponent, halves, games in table.meetings():
                totals = self._totals[entrant].setdefault(opponent, [0, 0])
                totals[0] += halves
                totals[1] += games

    def shares(self, entrant: int) -> dict[int, float]:
        """For each opponent met, the share of their games that it finished ahead in."""
        met = self._totals[entrant]
        return {opponent: halves / (2 * games) for opponent, (halves, games) in met.items()}

    def score(self, entrant: int) -> float | None:
        """Its mean share against its opponents. Each counts once, however often they met."""
        shares = self.shares(entrant)
        return exactly(fmean(shares.values())) if shares else None

    def pairs(self) -> list[Pair]:
        """The totals, for a fit. Two ties are given as a win and a loss, which it treats alike."""
        return [
            Pair(entrant, opponent, halves // 2, halves % 2, games - (halves + 1) // 2)
            for entrant, met in self._totals.items()
            for opponent, (halves, games) in met.items()
            if entrant < opponent
        ]

    def ratings(self) -> dict[int, Estimate]:
        # The house is in no pair, so this anchor leaves the field's mean at 1500.
        return fit(self.pairs(), self.table_size, anchor=HOUSE)
