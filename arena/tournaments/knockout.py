"""The knockout format: the better half of each table goes through, until one table is left."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Set
from itertools import combinations
from typing import NamedTuple

import numpy as np

from arena.tournaments.plans import PlanRequest, Stage
from arena.tournaments.record import HOUSE, Merit, Plan, Record, Seating
from arena.tournaments.seating import SeatingHistory, house_last

GAMES_A_MATCH = 120
"""More than in the other formats, since more hangs on one match."""

TITLE = "Knockout"
SUMMARY = (
    "The better half of each table goes through, until one table is left. The top seeds are kept "
    "apart, and have any byes."
)
PLACING = (
    "The round reached, then the place at that table.",
    "At a table: the share of games finished ahead of the other entrants.",
    "Then the most first places, then the better seed.",
)


def advancing(players: int) -> int:
    return players // 2


def feeders(players: int) -> int:
    """How many tables' worth of qualifiers fill one."""
    return players // advancing(players)


def tables_by_round(entrants: int, players: int) -> list[int]:
    counts = [1]
    while counts[0] * players < entrants:
        counts.insert(0, counts[0] * feeders(players))
    return counts


def plans(request: PlanRequest) -> Iterator[Plan]:
    rounds = len(tables_by_round(request.entrants, request.players))
    return request.largest_first(rounds, request.most_deals(GAMES_A_MATCH), fewest_rounds=rounds)


def stages(plan: Plan) -> Iterator[Stage]:
    yield Stage(plan.entrants, sum(not table.is_bye for table in draw(plan, Record())), plan.deals)
    for tables in tables_by_round(plan.entrants, plan.players)[1:]:
        yield Stage(min(plan.entrants, tables * plan.players), tables, plan.deals)


def draw(plan: Plan, record: Record) -> list[Seating]:
    round, counts = record.rounds, tables_by_round(plan.entrants, plan.players)
    if round == len(counts):
        return []
    if round == 0:
        groups = _seeded(record.remaining(plan), counts[0], plan.players)
    else:
        groups = _qualified(plan, record, counts[round])
    through = 1 if round == len(counts) - 1 else advancing(plan.players)
    return [
        Seating(round, number, _filled(group, plan.players), plan.deals * (len(group) > through))
        for number, group in enumerate(groups)
    ]


def _filled(group: list[int], players: int) -> tuple[int, ...]:
    return house_last(group + [HOUSE] * (players - len(group)))


def _seeded(field: list[int], tables: int, players: int) -> list[list[int]]:
    """The first round's tables. The top seeds have the byes, and are placed to meet last."""
    through = advancing(players)
    byes = max(0, min(tables - 1, tables * (through + 1) - len(field)))
    groups = _snake(field[: byes * through], byes) + _snake(field[byes * through :], tables - byes)
    layout = [0]
    while (size := len(layout)) < tables:
        branches = ((top, 2 * size - 1 - top, 2 * size + top) for top in layout)
        layout = [each for branch in branches for each in branch[: feeders(players)]]
    return [groups[top] for top in layout]


def _snake(seeds: list[int], tables: int) -> list[list[int]]:
    groups: list[list[int]] = [[] for _ in range(tables)]
    for index, seed in enumerate(seeds):
        row, column = divmod(index, tables)
        # A short last row starts from the weakest table, so the strongest have fewer rivals.
        backwards = row % 2 or 0 < row == len(seeds) // tables
        groups[-1 - column if backwards else column].append(seed)
    return groups


def _qualified(plan: Plan, record: Record, tables: int) -> list[list[int]]:
    through, last_round = advancing(plan.players), record.rounds - 1
    groups: list[list[int]] = [[] for _ in range(tables)]
    finished = {HOUSE: -1}
    for table in record.tables:
        if table.round == last_round:
            for place, entrant in enumerate(finishing_order(table.without(record.gone))[:through]):
                # Those from one table go on to different parts of the bracket.
                onward = table.number // feeders(plan.players) + place * tables // through
                groups[onward % tables].append(entrant)
                finished[entrant] = place
    if through == 1:
        return groups
    order = [entrant for group in groups for entrant in _filled(group, plan.players)]
    places = np.array([finished[entrant] for entrant in order])
    history = SeatingHistory(plan.entrants, (table.seats for table in record.tables))
    history.met[HOUSE] = history.met[:, HOUSE] = 0  # a seed's bye is no debt to pay back
    seated = history.seat(order, plan.players, wishes=(places[:, None] == places).astype(np.int64))
    return [[entrant for entrant in seats if entrant != HOUSE] for seats in seated]


def finishing_order(table: Seating) -> list[int]:
    halves = Counter[int]()
    for meeting in table.meetings():
        halves[meeting.entrant] += meeting.halves
    firsts = Counter(
        dict(zip(table.seats, table.result.firsts, strict=True)) if table.result else {}
    )
    return sorted(table.entrants, key=lambda entrant: (-halves[entrant], -firsts[entrant], entrant))


def counted(record: Record) -> list[Seating]:
    return record.struck(record.disqualified)


class Verdict(NamedTuple):
    """What one table decided."""

    table: Seating
    """Without those who had left by then."""
    through: list[int]
    """Those who went on, or won the final. Empty until it has been played."""


def verdicts(plan: Plan, record: Record) -> dict[tuple[int, int], Verdict]:
    """By round and number. Once the next round is drawn, nobody's leaving changes one."""
    drawn: dict[int, set[int]] = defaultdict(set)
    for table in record.tables:
        drawn[table.round].update(table.entrants)
    last_round = len(tables_by_round(plan.entrants, plan.players)) - 1
    return {
        (table.round, table.number): _verdict(
            table,
            1 if table.round == last_round else advancing(plan.players),
            record.gone,
            drawn.get(table.round + 1),
        )
        for table in record.tables
    }


def _verdict(table: Seating, places: int, gone: Set[int], onward: Set[int] | None) -> Verdict:
    def without(left: Collection[int]) -> Verdict:
        rest = table.without(left)
        return Verdict(rest, finishing_order(rest)[:places] if table.is_settled else [])

    if onward is not None:
        # The record does not say when each one left, but it does show who went on.
        leavers = [entrant for entrant in table.entrants if entrant in gone]
        went_on = set(table.entrants) & onward - gone
        for count in range(len(leavers)):
            for verdict in map(without, combinations(leavers, count)):
                if set(verdict.through) - gone == went_on:
                    return verdict
    return without(gone)


def merits(plan: Plan, record: Record) -> dict[int, Merit]:
    found = {entrant: Merit((0, 0)) for entrant in record.remaining(plan)}
    for _, (table, through) in sorted(verdicts(plan, record).items()):
        for place, entrant in enumerate(finishing_order(table)):
            if entrant in found:
                out = table.is_settled and entrant not in through
                found[entrant] = Merit((table.round, -place if out else 0))
    return found


def first_round_resting_on(plan: Plan, round: int) -> int | None:
    return round + 1
