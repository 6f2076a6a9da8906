"""How long a tournament takes, and the largest that fits a budget."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from arena.tournaments.formats import FORMATS
from arena.tournaments.plans import PlanRequest
from arena.tournaments.record import Format, Plan

MOST_ENTRANTS = 500


class Cost(NamedTuple):
    """The time that one bot takes of a core, in seconds."""

    game: float
    start: float = 0.0


_FREE = Cost(0.0)


def fit_plan(
    format: Format,
    costs: Sequence[Cost],
    players: int,
    lot: str,
    *,
    budget: float | None = None,
    deals: int | None = None,
    house: Cost = _FREE,
) -> Plan:
    """The plan for entrants with these costs: the largest that fits `budget` core-seconds.

    Matches are shortened before any round is dropped. If nothing fits it gives the smallest, so
    compare `plan_seconds` with the budget. `deals` fixes the length of a match.
    """
    if not 2 <= len(costs) <= MOST_ENTRANTS:
        raise ValueError(f"A tournament takes 2 to {MOST_ENTRANTS} entrants, not {len(costs)}.")
    request = PlanRequest(format, len(costs), players, lot, deals, has_budget=budget is not None)
    for plan in FORMATS[format].plans(request):
        if budget is None or plan_seconds(plan, costs, house) <= budget:
            break
    return plan


def plan_seconds(plan: Plan, costs: Sequence[Cost], house: Cost = _FREE) -> float:
    """How long the plan takes on one core, supposing that the slowest bots go furthest."""
    total = 0.0
    for entrants, matches, deals in FORMATS[plan.format].stages(plan):
        each = sorted((cost.start + deals * cost.game for cost in costs), reverse=True)[:entrants]
        seated = min(plan.players, entrants)
        table = seated * fmean(each) + (plan.players - seated) * deals * house.game
        total += matches * plan.players * table
    return total


def count_matches(plan: Plan) -> int:
    """How many matches the plan has, if nobody leaves."""
    return sum(stage.matches for stage in FORMATS[plan.format].stages(plan))
