"""What a run of many deals says about a draft, alone and beside the run before it."""

from collections.abc import Collection
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from arena.ratings.sequential import deal_scores
from snowpit.matches.models import Match


@dataclass(frozen=True)
class Estimate:
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float


class DealScores(NamedTuple):
    by_deal: dict[int, float]
    distinct: float
    """The share of its games that are no repeats."""

    @property
    def mean(self) -> float:
        return fmean(self.by_deal.values())

    @property
    def margin(self) -> float:
        return _margin(self.by_deal.values(), self.distinct, 0, 1)


def scores_by_deal(match: Match, entrant: int) -> DealScores:
    games = ((g["deal"], g["seating"].index(entrant), g["ranks"]) for g in match.results)
    return DealScores(deal_scores(games), 1 - match.repeats / match.games)


def score(deals: DealScores) -> Estimate:
    mean, margin = deals.mean, deals.margin
    return Estimate(mean, max(0, mean - margin), min(1, mean + margin))


def gain(new: DealScores, old: DealScores, *, same_deals: bool) -> Estimate:
    """On the same deals most of the luck cancels, so the interval is narrower."""
    if same_deals:
        differences = [score - old.by_deal[deal] for deal, score in new.by_deal.items()]
        mean = fmean(differences)
        margin = _margin(differences, min(new.distinct, old.distinct), -0.5, 0.5)
    else:
        mean, margin = new.mean - old.mean, hypot(new.margin, old.margin)
    return Estimate(mean, max(-1, mean - margin), min(1, mean + margin))


def _margin(values: Collection[float], distinct: float, low: float, high: float) -> float:
    """A deal at each extreme is added, or a few that happened to agree would look certain."""
    return 2 * stdev([*values, low, high]) / sqrt(len(values) * distinct)
