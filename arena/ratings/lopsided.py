"""Pairs of owners whose results against each other do not fit their ratings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from arena.ratings.pairs import Pair, Totals, as_totals

# Both must be passed: chance gives large gaps over few games, and style small ones over many.
LEAST_DEVIATIONS = 5.0
LEAST_EXCESS = 0.10


@dataclass
class Meetings:
    """Two owners' results against each other, from the side of the one with the smaller id."""

    games: int
    points: float
    expected: float


def lopsided_owners(
    pairs: Iterable[Pair] | Totals, ratings: Mapping[int, float], owners: Mapping[int, int]
) -> dict[tuple[int, int], Meetings]:
    """The pairs of owners whose results look arranged. Bots not in `owners` are ignored."""
    totals, bots = as_totals(pairs), sorted(owners.keys() & ratings.keys())
    rows = np.isin(totals[:, 0], bots) & np.isin(totals[:, 1], bots)
    if not rows.any():
        return {}
    ids, owner = np.unique([owners[bot] for bot in bots], return_inverse=True)
    rating = np.array([ratings[bot] for bot in bots])
    a, b = np.searchsorted(bots, totals[rows, 0]), np.searchsorted(bots, totals[rows, 1])
    turned = owner[a] > owner[b]
    a[turned], b[turned] = b[turned], a[turned]
    keys = owner[a] * len(ids) + owner[b]
    chance = 1 / (1 + 10 ** ((rating[b] - rating[a]) / 400))
    meetings = np.unique(keys)
    meeting = meetings.searchsorted(keys)

    wins, ties, losses = totals[:, 2:].T
    played = (wins + ties + losses)[rows]
    games = np.bincount(meeting, played)
    points = np.bincount(meeting, np.where(turned, losses[rows], wins[rows]) + ties[rows] / 2)
    expected = np.bincount(meeting, played * chance)
    deviation = np.sqrt(np.bincount(meeting, played * chance * (1 - chance)))
    allowed = np.maximum(LEAST_DEVIATIONS * deviation, LEAST_EXCESS * games)
    found = {}
    for at in np.flatnonzero(abs(points - expected) > allowed):
        first, second = ids[list(divmod(meetings[at], len(ids)))].tolist()
        found[first, second] = Meetings(round(games[at]), float(points[at]), float(expected[at]))
    return found
