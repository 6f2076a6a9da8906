"""The rated final: a stage for everyone, then a longer one for the best."""

from collections.abc import Iterator
from math import ceil, inf

from msgspec import structs

from arena.match import MOST_DEALS
from arena.tournaments.plans import PlanRequest, Stage
from arena.tournaments.record import Merit, Plan, Record, Seating
from arena.tournaments.schedules import count_rounds, count_tables, schedule
from arena.tournaments.scores import HeadToHead

TOP = 12
ROUNDS = 25
GAMES = 500
TOP_GAMES = 2000

TITLE = "Rated final"
SUMMARY = (
    f"Everyone plays at balanced tables, then the top {TOP} play on among themselves. At the usual "
    f"size that is {GAMES} games each, and then {TOP_GAMES:,} more."
)
PLACING = (
    "Those who reached the second stage come first.",
    "Rating: a Bradley-Terry fit over all of this tournament's games.",
)


def plans(request: PlanRequest) -> Iterator[Plan]:
    rounds = _usual_rounds(request.entrants, request.players)
    matches = _fewest_matches(request.entrants, request.players, rounds)
    deals = ceil(GAMES / (matches * request.players))
    return map(_with_second_stage, request.largest_first(rounds, deals))


def stages(plan: Plan) -> Iterator[Stage]:
    top = min(plan.entrants, TOP)
    yield Stage(plan.entrants, count_tables(plan.entrants, plan.players, plan.rounds), plan.deals)
    yield Stage(top, count_tables(top, plan.players, plan.top_rounds), plan.top_deals)


def draw(plan: Plan, record: Record) -> list[Seating]:
    if not record.tables:
        return schedule(plan.by_lot(record.remaining(plan)), plan.players, plan.rounds, plan.deals)
    if record.rounds > plan.rounds:
        return []
    standing = merits(plan, record)
    best = sorted(standing, key=lambda entrant: standing[entrant].key, reverse=True)[:TOP]
    return schedule(plan.by_lot(best), plan.players, plan.top_rounds, plan.top_deals, plan.rounds)


def counted(record: Record) -> list[Seating]:
    return record.struck(record.disqualified)


def merits(plan: Plan, record: Record) -> dict[int, Merit]:
    ratings = HeadToHead(counted(record)).ratings()
    top = {each for table in record.tables if table.round >= plan.rounds for each in table.seats}
    return {
        entrant: Merit((entrant in top, ratings[entrant].rating if entrant in ratings else -inf))
        for entrant in record.remaining(plan)
    }


def first_round_resting_on(plan: Plan, round: int) -> int | None:
    return plan.rounds if round < plan.rounds else None


def _usual_rounds(entrants: int, players: int) -> int:
    """About ROUNDS, in whole passes through the design if the field is small enough for one."""
    if entrants - 1 > ROUNDS * (players - 1):
        return ROUNDS
    cycle = count_rounds(entrants, players)
    return cycle * max(1, ROUNDS // cycle)


def _with_second_stage(plan: Plan) -> Plan:
    """The plan with a second stage added, in its usual proportion to the first."""
    top, players = min(plan.entrants, TOP), plan.players
    wanted = _fewest_matches(plan.entrants, players, plan.rounds) * plan.deals * TOP_GAMES / GAMES
    cycle = count_rounds(top, players)
    a_cycle = _fewest_matches(top, players, cycle)
    cycles = ceil(wanted / (a_cycle * MOST_DEALS))
    top_deals = ceil(wanted / (a_cycle * cycles))
    return structs.replace(plan, top_rounds=cycles * cycle, top_deals=top_deals)


def _fewest_matches(entrants: int, players: int, rounds: int) -> int:
    """The fewest matches that any one entrant has in so many rounds."""
    seats = count_tables(entrants, players, rounds) * players
    return max(1, min(rounds, seats // entrants))
