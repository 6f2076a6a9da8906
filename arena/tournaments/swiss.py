"""The Swiss format: a few rounds, in each of which those with like scores meet."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import numpy as np

from arena.tournaments.plans import PlanRequest, Stage
from arena.tournaments.record import Merit, Plan, Record, Seating
from arena.tournaments.schedules import tables_a_round
from arena.tournaments.scores import HeadToHead, exactly
from arena.tournaments.seating import SeatingHistory, padded

GAMES_A_MATCH = 60

TITLE = "Swiss"
SUMMARY = "A few rounds, in each of which entrants with like scores meet. Nobody is knocked out."
PLACING = (
    "Score: the share of its table that it beat over a match, averaged over its matches. "
    "A bye neither helps nor hurts.",
    "The mean score of its opponents (Buchholz).",
    "Its rating from this tournament's games.",
)


def plans(request: PlanRequest) -> Iterator[Plan]:
    until_all_have_met = request.entrants - 1 + request.entrants % 2
    rounds = min(request.halvings + 2, until_all_have_met)
    return request.largest_first(rounds, request.most_deals(GAMES_A_MATCH))


def stages(plan: Plan) -> Iterator[Stage]:
    matches = plan.rounds * tables_a_round(plan.entrants, plan.players)
    yield Stage(plan.entrants, matches, plan.deals)


def draw(plan: Plan, record: Record) -> list[Seating]:
    round = record.rounds
    if round >= plan.rounds:
        return []
    order = record.remaining(plan)
    if round == 0:
        # The top seeds are kept apart, and the last has the bye if there is one.
        paired = len(order) - (len(order) % 2 if plan.players == 2 else 0)
        tables = -(-paired // plan.players)
        order[:paired] = [each for first in range(tables) for each in order[first:paired:tables]]
    else:
        standing = merits(plan, record)
        order.sort(key=lambda entrant: standing[entrant].key, reverse=True)
    positions = np.arange(len(padded(order, plan.players)))
    distances = (positions[:, None] - positions) ** 2
    history = SeatingHistory(plan.entrants, (table.seats for table in record.tables))
    seated = history.seat(order, plan.players, wishes=distances)
    return [Seating(round, number, seats, plan.deals) for number, seats in enumerate(seated)]


def counted(record: Record) -> list[Seating]:
    return record.struck(record.disqualified)


def merits(plan: Plan, record: Record) -> dict[int, Merit]:
    tables = counted(record)
    points, opponents = defaultdict(list), defaultdict(list)
    for table in tables:
        beaten = defaultdict(list)
        for entrant, opponent, halves, games in table.meetings():
            beaten[entrant].append(0.5 if halves == games else float(halves > games))
            opponents[entrant].append(opponent)
        for entrant, each in beaten.items():
            points[entrant].append(fmean(each))
    scores = {entrant: exactly(fmean(each)) for entrant, each in points.items()}
    ratings = HeadToHead(tables).ratings()

    def merit(entrant: int) -> Merit:
        if entrant not in scores:
            return Merit((0.5, 0, 0))
        buchholz = exactly(fmean(scores[opponent] for opponent in opponents[entrant]))
        return Merit((scores[entrant], buchholz, ratings[entrant].rating), scores[entrant])

    return {entrant: merit(entrant) for entrant in record.remaining(plan)}


def first_round_resting_on(plan: Plan, round: int) -> int | None:
    """None: as in chess, a corrected result leaves the later pairings as they were."""
    return None
