"""The rated final: a stage for everyone, then a longer one for the best."""

from math import inf

from arena.tournaments.record import Merit, Plan, Record, Seating
from arena.tournaments.schedules import schedule
from arena.tournaments.scores import HeadToHead

TOP = 12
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
