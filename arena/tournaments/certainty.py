"""Which differences between entrants the games really show."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from arena.ratings.elo import START, Z_95
from arena.ratings.fit import ELO_PER_NAT, PRIOR_DEVIATION, Estimate, pair_weight
from arena.ratings.pairs import Totals


def clearly_stronger(
    entrants: int, players: int, pairs: Totals, ratings: Mapping[int, Estimate]
) -> NDArray[np.bool_]:
    """[a, b] is whether the 95% interval of a's lead over b lies above zero.

    Two ratings' own intervals cannot tell, since the errors of those who met are linked.
    """
    values = np.array([ratings[n].rating if n in ratings else START for n in range(entrants)])
    (a, b), games = pairs[:, :2].T.astype(np.int64), pairs[:, 2:].sum(axis=1)
    chance = 1 / (1 + 10 ** ((values[b] - values[a]) / 400))
    information = np.zeros((entrants, entrants))
    information[a, b] = pair_weight(players) * games * chance * (1 - chance)
    information += information.T
    prior = (ELO_PER_NAT / PRIOR_DEVIATION) ** 2
    covariance = np.linalg.inv(np.diag(information.sum(axis=1) + prior) - information)
    variances = covariance.diagonal()
    error_of_lead = np.sqrt(np.maximum(0, variances[:, None] + variances - 2 * covariance))
    leads = np.subtract.outer(values, values)
    clear: NDArray[np.bool_] = leads > Z_95 * ELO_PER_NAT * error_of_lead
    return clear
