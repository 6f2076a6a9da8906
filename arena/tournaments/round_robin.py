"""The round-robin format: everyone meets everyone."""

from collections import defaultdict
from collections.abc import Iterator

from arena.tournaments.plans import PlanRequest, Stage
from arena.tournaments.record import Merit, Plan, Record, Seating
from arena.tournaments.schedules import count_rounds, count_tables, schedule
from arena.tournaments.scores import HeadToHead, exactly

GAMES_A_MATCH = 40

TITLE = "Round robin"
SUMMARY = (
    "Everyone meets everyone. Where there are too many possible tables, they are balanced so that "
    "every two entrants meet about equally often."
)
PLACING = (
    "Score: the share of games finished ahead of an opponent, averaged over the opponents.",
    "The results among those who are tied.",
    "Score weighted by each opponent's own score (Sonneborn-Berger).",
)


def plans(request: PlanRequest) -> Iterator[Plan]:
    rounds = count_rounds(request.entrants, request.players)
    return request.largest_first(rounds, request.most_deals(GAMES_A_MATCH))


def stages(plan: Plan) -> Iterator[Stage]:
    yield Stage(plan.entrants, count_tables(plan.entrants, plan.players, plan.rounds), plan.deals)


def draw(plan: Plan, record: Record) -> list[Seating]:
    if record.tables:
        return []
    return schedule(plan.by_lot(record.remaining(plan)), plan.players, plan.rounds, plan.deals)


def counted(record: Record) -> list[Seating]:
    """The tables without leavers' results, so that all are measured against the same field."""
    return record.struck(record.gone)


def merits(plan: Plan, record: Record) -> dict[int, Merit]:
    results = HeadToHead(counted(record))
    scores = {entrant: results.score(entrant) for entrant in record.remaining(plan)}
    tied = defaultdict(set)
    for entrant, score in scores.items():
        tied[score].add(entrant)

    def merit(entrant: int, score: float | None) -> Merit:
        shares = results.shares(entrant)
        among_tied = sum(shares[other] - 0.5 for other in tied[score] & shares.keys())
        weighted = sum(share * (scores[other] or 0) for other, share in shares.items())
        key = (-1 if score is None else score, among_tied, weighted / max(1, len(shares)))
        return Merit(tuple(map(exactly, key)), score)

    return {entrant: merit(entrant, score) for entrant, score in scores.items()}


def first_round_resting_on(plan: Plan, round: int) -> int | None:
    return None
