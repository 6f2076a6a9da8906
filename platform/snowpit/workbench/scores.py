"""What a run of many deals says about a draft, alone and beside the run before it."""

from collections.abc import Collection
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from arena.ratings.sequential import deal_scores
from snowpit.matches.models import Match


@dataclass(frozen=True)
class Estimate:
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float


def scores_by_deal(match: Match, entrant: int) -> dict[int, float]:
    games = match.results
    return deal_scores((g["deal"], g["seating"].index(entrant), g["ranks"]) for g in games)


def score(deals: dict[int, float]) -> Estimate:
    mean, margin = fmean(deals.values()), _margin(deals.values(), 0, 1)
    return Estimate(mean, max(0, mean - margin), min(1, mean + margin))


def gain(new: dict[int, float], old: dict[int, float], *, same_deals: bool) -> Estimate:
    """On the same deals most of the luck cancels, so the interval is narrower."""
    if same_deals:
        differences = [new[deal] - old[deal] for deal in new]
        mean, margin = fmean(differences), _margin(differences, -0.5, 0.5)
    else:
        mean = fmean(new.values()) - fmean(old.values())
        margin = sqrt(_margin(new.values(), 0, 1) ** 2 + _margin(old.values(), 0, 1) ** 2)
    return Estimate(mean, max(-1, mean - margin), min(1, mean + margin))


def _margin(values: Collection[float], low: float, high: float) -> float:
    """A deal at each extreme is added, or a few that happened to agree would look certain."""
    return 2 * stdev([*values, low, high]) / sqrt(len(values))
