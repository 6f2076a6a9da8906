"""A ladder's ratings, on a scale that its house bots hold still.

The house bots whose gaps were measured keep their ratings, and all others are fitted around them.
An interval then speaks of the number shown, with any doubt about where the whole field lies.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.ratings import fit
from arena.ratings.elo import START, Z_95
from arena.ratings.fit import ELO_PER_NAT, Vector
from arena.ratings.pairs import Pair, Totals, as_totals

WIDE_DEVIATION = 500.0
"""The prior, about 1500, of the uploads' common mean and of each house bot that is not held."""


class Scale(NamedTuple):
    players: int
    anchor: int
    held: Mapping[int, float]
    house: Collection[int]


class Fitted(NamedTuple):
    rating: float
    margin: float | None
    """Half the width of the 95% interval. It is 0 if the rating is held."""
    own_margin: float | None
    """What the margin would be if its opponents' ratings were exact."""


UNRATED = Fitted(START, None, None)


def rate(pairs: Iterable[Pair] | Totals, scale: Scale) -> dict[int, Fitted]:
    """Rate every bot that is held or has played, to a tenth of a point."""
    totals = as_totals(pairs)
    played = fit.rows_played(totals)
    held = {bot: Fitted(rating, 0.0, 0.0) for bot, rating in scale.held.items()}
    if not np.isin(totals[played, :2], list(held)).any():
        # Nothing ties the field to the scale, so its bots can only be placed among themselves.
        estimates = fit.fit(totals, scale.players, scale.anchor).items()
        return {bot: Fitted(rating, margin, margin) for bot, (rating, margin) in estimates} | held
    model = _HeldModel(totals, played, scale)
    ratings = START + model.solve(roughly=True) * ELO_PER_NAT
    margins = np.sqrt([model.variances(), 1 / model.diagonal]) * ELO_PER_NAT * Z_95
    # However many games it has, a margin never rounds to that of a held rating.
    rows = np.vstack([ratings, margins.clip(min=0.1)]).round(1).T.tolist()
    return {bot: Fitted(*row) for bot, row in zip(model.bots.tolist(), rows, strict=True)} | held


class _HeldModel(fit.Model):
    """Strengths in natural units, with 0 at 1500.

    The uploads' prior is about their own mean, so a strong field is not drawn down to the house.
    """

    def __init__(self, totals: Totals, rows: NDArray[np.intp], scale: Scale) -> None:
        self.scale = scale
        precision = (ELO_PER_NAT / fit.PRIOR_DEVIATION) ** 2
        super().__init__(totals, rows, fit.pair_weight(scale.players), precision)

    def _start(self) -> Vector:
        held, wide = self.scale.held, (ELO_PER_NAT / WIDE_DEVIATION) ** 2
        self.free = ~np.isin(self.bots, list(held))
        uploads = self.free & ~np.isin(self.bots, list(self.scale.house))
        self.pull: Vector = np.where(uploads, self.prior_precision, 0.0)
        self.weights: Vector = self.pull / (self.pull.sum() + wide)
        self.prior_precision = np.where(uploads, self.pull, wide)
        return np.array([held.get(bot, START) - START for bot in self.bots.tolist()]) / ELO_PER_NAT

    def _towards_their_mean(self, x: Vector) -> Vector:
        return self.pull * float(self.weights @ x)

    def _movable(self, x: Vector) -> Vector:
        return x * self.free

    def _move_to(self, strengths: Vector) -> None:
        super()._move_to(strengths)
        self.gradient += self._towards_their_mean(strengths)

    def _multiply(self, x: Vector) -> Vector:
        return self._movable(super()._multiply(x) - self._towards_their_mean(x))

    def variances(self) -> Vector:
        """Of each strength itself. A large field's is that about its mean, plus the mean's own."""
        if len(self.bots) > fit.MOST_TO_INVERT:
            shares = self._shares()
            return super().variances() + float(shares @ self._divide(shares, 1e-3))
        matrix = self._matrix() - np.outer(self.pull, self.weights)
        variances = np.zeros(len(self.bots))
        variances[self.free] = np.linalg.inv(matrix[np.ix_(self.free, self.free)]).diagonal()
        return variances
