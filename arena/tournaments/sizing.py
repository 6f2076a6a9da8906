"""How long a tournament takes, and the largest that fits a budget."""

from collections.abc import Iterator, Sequence
from math import ceil, log2
from statistics import fmean
from typing import NamedTuple

from arena.match import MOST_DEALS
from arena.tournaments import final, knockout
from arena.tournaments.record import Format, Plan, Record
from arena.tournaments.schedules import count_tables, full_design, tables_a_round

MOST_ENTRANTS = 500

USUAL_GAMES = {"round-robin": 40, "swiss": 60, "knockout": 120}
"""In a match. The more that hangs on one, the longer it is."""
FINAL_ROUNDS = 25


class Cost(NamedTuple):
    """The time that one bot takes of a core, in seconds."""

    game: float
    start: float = 0.0


_FREE = Cost(0.0)


class _Stage(NamedTuple):
    entrants: int
    matches: int
    deals: int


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
    longest = deals or _usual_deals(format, len(costs), players, budget is not None)
    for plan in _largest_first(format, len(costs), players, lot, longest, deals or 1):
        if budget is None or plan_seconds(plan, costs, house) <= budget:
            break
    return plan


def plan_seconds(plan: Plan, costs: Sequence[Cost], house: Cost = _FREE) -> float:
    """Of one core. It takes the slowest bots to be those that go furthest."""
    total = 0.0
    for entrants, matches, deals in _stages(plan):
        each = sorted((cost.start + deals * cost.game for cost in costs), reverse=True)[:entrants]
        seated = min(plan.players, entrants)
        table = seated * fmean(each) + (plan.players - seated) * deals * house.game
        total += matches * plan.players * table
    return total


def count_matches(plan: Plan) -> int:
    """If nobody leaves."""
    return sum(stage.matches for stage in _stages(plan))


def _stages(plan: Plan) -> Iterator[_Stage]:
    entrants, players = plan.entrants, plan.players
    if plan.format == "swiss":
        yield _Stage(entrants, plan.rounds * tables_a_round(entrants, players), plan.deals)
    elif plan.format == "knockout":
        first = sum(not table.is_bye for table in knockout.draw(plan, Record()))
        yield _Stage(entrants, first, plan.deals)
        for tables in knockout.tables_by_round(entrants, players)[1:]:
            yield _Stage(min(entrants, tables * players), tables, plan.deals)
    else:
        yield _Stage(entrants, count_tables(entrants, players, plan.rounds), plan.deals)
    if plan.top_rounds:
        top = min(entrants, final.TOP)
        yield _Stage(top, count_tables(top, players, plan.top_rounds), plan.top_deals)


def _usual_deals(format: Format, entrants: int, players: int, has_budget: bool) -> int:
    if format == "final":
        rounds = _final_rounds(entrants, players, FINAL_ROUNDS)
        return ceil(final.GAMES / (_fewest_matches(entrants, players, rounds) * players))
    return MOST_DEALS if has_budget else min(MOST_DEALS, ceil(USUAL_GAMES[format] / players))


def _largest_first(
    format: Format, entrants: int, players: int, lot: str, longest: int, shortest: int
) -> Iterator[Plan]:
    most, fewest = _rounds(format, entrants, players)
    sizes = [(most, deals) for deals in range(longest, shortest - 1, -1)]
    sizes += [(rounds, shortest) for rounds in range(most - 1, fewest - 1, -1)]
    for rounds, deals in sizes:
        if format == "final":
            yield _final(entrants, players, lot, rounds, deals)
        else:
            yield Plan(format, entrants, players, lot, rounds, deals)


def _rounds(format: Format, entrants: int, players: int) -> tuple[int, int]:
    """The usual number, and the fewest that can still put the field in order."""
    if format == "knockout":
        rounds = len(knockout.tables_by_round(entrants, players))
        return rounds, rounds
    halvings = ceil(log2(entrants))
    if format == "swiss":
        most = min(halvings + 2, entrants - 1 + entrants % 2)
    elif format == "final":
        most = _final_rounds(entrants, players, FINAL_ROUNDS)
    else:
        most = len(full_design(entrants, players))
    # With a bye in each round, one round would leave someone unplaced.
    return most, min(most, max(2, halvings))


def _final(entrants: int, players: int, lot: str, rounds: int, deals: int) -> Plan:
    """The second stage keeps its proportion to the first."""
    top = min(entrants, final.TOP)
    wanted = _fewest_matches(entrants, players, rounds) * deals * final.TOP_GAMES / final.GAMES
    cycle = len(full_design(top, players))
    a_cycle = _fewest_matches(top, players, cycle)
    cycles = ceil(wanted / (a_cycle * MOST_DEALS))
    top_deals = ceil(wanted / (a_cycle * cycles))
    return Plan("final", entrants, players, lot, rounds, deals, cycles * cycle, top_deals)


def _final_rounds(entrants: int, players: int, about: int) -> int:
    """Whole passes through the design, where the field is small enough for one."""
    if entrants - 1 > about * (players - 1):
        return about
    cycle = len(full_design(entrants, players))
    return cycle * max(1, about // cycle)


def _fewest_matches(entrants: int, players: int, rounds: int) -> int:
    """That any one entrant has, in so many rounds of a design."""
    seats = count_tables(entrants, players, rounds) * players
    return max(1, min(rounds, seats // entrants))
