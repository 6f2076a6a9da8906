"""A bot's share of its pairings over a number of deals that was fixed beforehand."""

from dataclasses import dataclass
from math import sqrt

from arena.ratings.elo import Z_95

_PADDING = Z_95**2 / 2
"""So many lost deals and won deals are added, as Agresti and Coull do, or a short run that was all
wins would seem certain."""


@dataclass
class Share:
    deals: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, score: float) -> None:
        """A deal's mean score, over all its rotations."""
        self.deals += 1
        self.total += score
        self.squares += score**2

    @property
    def mean(self) -> float:
        return self.total / self.deals

    def interval(self, distinct: int) -> tuple[float, float]:
        """At 95%, where only so many of the deals were no repeat of another."""
        weight, deals = distinct / self.deals, distinct + 2 * _PADDING
        middle = (weight * self.total + _PADDING) / deals
        variance = (weight * self.squares + _PADDING) / deals - middle**2
        margin = Z_95 * sqrt(variance / deals)
        return max(0.0, min(middle - margin, self.mean)), min(1.0, max(middle + margin, self.mean))
