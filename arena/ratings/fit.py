"""The Bradley-Terry fit that settles ratings, and says how sure they are."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.ratings.elo import START, Z_95
from arena.ratings.pairs import Pair, Totals, as_totals

PRIOR_DEVIATION = 300.0
ELO_PER_NAT = 400 / log(10)
# Inverting the whole matrix is cubic. Past this many bots, a series does as well.
MOST_TO_INVERT = 1000

Vector = NDArray[np.float64]


class Estimate(NamedTuple):
    rating: float
    margin: float
    """Half the width of the 95% interval, relative to the field."""


def pair_weight(players: int) -> float:
    """The pairs at one table are not independent. This weight gives them their true variance."""
    return 3 / (players + 1)


def fit(
    pairs: Iterable[Pair] | Totals, players: int, anchor: int, prior: float = PRIOR_DEVIATION
) -> dict[int, Estimate]:
    """Rate every bot that has played, to a tenth of a point, with `anchor` at 1500."""
    totals = as_totals(pairs)
    if not len(played := rows_played(totals)):
        return {}
    model = Model(totals, played, pair_weight(players), (ELO_PER_NAT / prior) ** 2)
    ratings = model.solve(roughly=anchor in model.bots) * ELO_PER_NAT
    margins = np.sqrt(model.variances()) * ELO_PER_NAT * Z_95
    shift = START - float(ratings[model.bots == anchor].sum())
    return {
        bot: Estimate(round(rating + shift, 1), round(margin, 1))
        for bot, rating, margin in zip(
            model.bots.tolist(), ratings.tolist(), margins.tolist(), strict=True
        )
    }


def rows_played(totals: Totals) -> NDArray[np.intp]:
    """In one order, so that the sums round alike however the pairs came."""
    played = np.flatnonzero(totals[:, 2:].any(axis=1))
    return played[np.lexsort((totals[played, 1], totals[played, 0]))]


class Model:
    """Strengths in natural units, about a mean of 0. All but one step is linear in the pairs."""

    def __init__(
        self, totals: Totals, rows: NDArray[np.intp], weight: float, prior_precision: float
    ) -> None:
        first, second, wins, ties, losses = totals.T
        self.bots = np.union1d(first[rows], second[rows]).astype(np.int64, copy=False)
        self.a, self.b = self.bots.searchsorted(first[rows]), self.bots.searchsorted(second[rows])
        # Each bot's pairs as `a` lie together, and a run is much quicker to sum than a scatter.
        self.firsts, self.runs, self.lengths = np.unique(
            self.a, return_index=True, return_counts=True
        )
        self.games: Vector = weight * (wins + ties + losses)[rows]
        self.points: Vector = weight * (wins + ties / 2)[rows]
        self.prior_precision: float | Vector = prior_precision
        self._move_to(self._start())

    def _start(self) -> Vector:
        return np.zeros(len(self.bots))

    def _movable(self, x: Vector) -> Vector:
        """The part of `x` in which a step may go: here, any that leaves the mean at 0."""
        return x - float(x.mean())

    def _by_bot(self, to_first: Vector, to_second: Vector) -> Vector:
        totals = np.bincount(self.b, to_second, len(self.bots)).astype(np.float64)
        totals[self.firsts] += np.add.reduceat(to_first, self.runs)
        return totals

    def _move_to(self, strengths: Vector) -> None:
        self.strengths = strengths
        chance = 1 / (1 + np.exp(strengths[self.b] - strengths[self.a]))
        surprise = self.points - self.games * chance
        self.gradient = self._by_bot(surprise, -surprise) - self.prior_precision * strengths
        self.information = self.games * chance * (1 - chance)
        self.diagonal = self._by_bot(self.information, self.information) + self.prior_precision

    def solve(self, roughly: bool) -> Vector:
        """Newton's method. Long steps are cut short, since they overshoot on one-sided results.

        Rough steps reach the same differences much sooner, but let the mean drift.
        """
        longest = 1.0
        for _ in range(200):
            tolerance = min(0.03, max(longest, 1e-3)) if roughly else 1e-8
            step = self._divide(self.gradient, tolerance)
            longest = np.abs(step).max()
            self._move_to(self.strengths + step / max(1.0, longest))
            if longest < 1e-7:
                break
        return self.strengths

    def _multiply(self, x: Vector) -> Vector:
        to_first, to_second = x.take(self.b), x[self.firsts].repeat(self.lengths)
        to_first *= self.information
        to_second *= self.information
        return self.diagonal * x - self._by_bot(to_first, to_second)

    def _divide(self, target: Vector, tolerance: float) -> Vector:
        """The x whose product with the information matrix is `target`, by conjugate gradients."""
        x, residual = np.zeros_like(target), self._movable(target)
        direction = residual / self.diagonal
        size = first_size = residual @ direction
        for _ in range(10 * len(target)):
            if size <= first_size * tolerance**2:
                break
            product = self._multiply(direction)
            length = size / (direction @ product)
            x, residual = x + length * direction, residual - length * product
            scaled = residual / self.diagonal
            size, previous = residual @ scaled, size
            direction = scaled + size / previous * direction
        return x

    def _shares(self) -> Vector:
        """Each bot's share of the games."""
        shares: Vector = self._by_bot(self.games, self.games) / (2 * self.games.sum())
        return shares

    def _matrix(self) -> Vector:
        matrix = np.diag(self.diagonal)
        matrix[self.a, self.b] = matrix[self.b, self.a] = -self.information
        return matrix

    def variances(self) -> Vector:
        """The variance of each strength about the field's mean.

        The mean is weighted by games, or one barely known bot would widen everybody's interval.
        """
        share = self._shares()
        if len(self.bots) > MOST_TO_INVERT:
            squares = self.information**2
            opponents = self._by_bot(
                squares / self.diagonal[self.b], squares / self.diagonal[self.a]
            )
            series: Vector = (1 - share) ** 2 / self.diagonal + opponents / self.diagonal**2
            return series
        covariance = np.linalg.inv(self._matrix())
        with_mean = covariance @ share
        variances: Vector = covariance.diagonal() - 2 * with_mean + share @ with_mean
        return variances
