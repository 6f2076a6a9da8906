"""Whole tournaments between made-up entrants of known strength."""

from random import Random

from arena.tournaments import HOUSE, Cost, Record, Result, draw, fit_plan


def plan_for(format, entrants, players, **size):
    return fit_plan(format, [Cost(0.01, 0.05)] * entrants, players, f"lot {entrants}", **size)


def in_seeded_order(table):
    """The better seed always wins, and the house comes last."""
    return Result.of([ranks_by(table.seats, lambda each: 9999 if each == HOUSE else each)])


def by_chance(seed, ratings=None, games=1):
    """Plackett-Luce finishes. With no ratings, all are equal."""
    rng = Random(seed)

    def time_taken(entrant):
        return rng.expovariate(10 ** (ratings[entrant] / 400) if ratings else 1)

    return lambda table: Result.of([ranks_by(table.seats, time_taken) for _ in range(games)])


def ranks_by(seats, key):
    keys = [key(each) for each in seats]
    return [1 + sum(other < own for other in keys) for own in keys]


def played_out(plan, play, leaving=lambda record: record):
    record = Record()
    while drawn := draw(plan, record):
        record = leaving(record)
        drawn = [table.without(record.gone) for table in drawn]
        played = [table if table.is_bye else table.with_result(play(table)) for table in drawn]
        record = Record([*record.tables, *played], record.withdrawn, record.disqualified)
    return record
