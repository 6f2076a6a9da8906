"""Pairing and placing, as pure functions of a plan and the results so far.

    plan = fit_plan("swiss", costs, players=2, lot="anything")
    tables = []
    while drawn := draw(plan, Record(tables)):
        tables += [table.with_result(play(table)) for table in drawn]
    places = place(plan, Record(tables))

Entrants are numbers from 0, the best seed first. Nothing is kept between calls, so to resume is to
ask again. Each format is a module: `round_robin`, `swiss`, `knockout` and `final`. They size
themselves through `plans`, seat people through `seating` and `schedules`, and score them through
`scores`. `certainty` says which places are too close to call, and `sizing` picks the largest of a
format's plans that fits a time budget. docs/tournaments.md has the rules.
"""

from arena.tournaments.formats import FORMATS, draw, place
from arena.tournaments.record import HOUSE, Format, Placing, Plan, Record, Result, Seating
from arena.tournaments.sizing import MOST_ENTRANTS, Cost, count_matches, fit_plan, plan_seconds

__all__ = [
    "FORMATS",
    "HOUSE",
    "MOST_ENTRANTS",
    "Cost",
    "Format",
    "Placing",
    "Plan",
    "Record",
    "Result",
    "Seating",
    "count_matches",
    "draw",
    "fit_plan",
    "place",
    "plan_seconds",
]
