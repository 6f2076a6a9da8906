"""Which differences between entrants the games really show."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from arena.ratings.elo import START, Z_95, expected
from arena.ratings.fit import ELO_PER_NAT, PRIOR_DEVIATION, Estimate, pair_weight
from arena.ratings.pairs import Pair


def clearly_stronger(
    entrants: int, players: int, pairs: Sequence[Pair], ratings: Mapping[int, Estimate]
) -> NDArray[np.bool_]:
    """[a, b] is whether the 95% interval of a's lead over b lies above zero.

    Two ratings' own intervals cannot tell, since the errors of those who met are linked.
    """
    values = [ratings[each].rating if each in ratings else START for each in range(entrants)]
    information = np.zeros((entrants, entrants))
    for a, b, *outcomes in pairs:
        chance = expected(values[a], values[b])
        information[a, b] = pair_weight(players) * sum(outcomes) * chance * (1 - chance)
    information += information.T
    prior = (ELO_PER_NAT / PRIOR_DEVIATION) ** 2
    covariance = np.linalg.inv(np.diag(information.sum(axis=1) + prior) - information)
    variances = covariance.diagonal()
    error_of_lead = np.sqrt(np.maximum(0, variances[:, None] + variances - 2 * covariance))
    leads = np.subtract.outer(values, values)
    clear: NDArray[np.bool_] = leads > Z_95 * ELO_PER_NAT * error_of_lead
    return clear
