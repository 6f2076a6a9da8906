"""A bracket has one story, whoever leaves and whenever."""

from dataclasses import replace
from random import Random

import pytest

from arena.games import rank_by
from arena.tournaments import Plan, Record, Result, draw, knockout, place


def played_out(plan, rng, leaves_with):
    """Each step, someone may leave. Gives the record, and who the draws sent on from each table."""
    record, sent_on = Record(), {}
    while True:
        if rng.random() < leaves_with and len(left := record.remaining(plan)) > 2:
            gone = record.disqualified | {rng.choice(left)}
            tables = [each if each.result else each.without(gone) for each in record.tables]
            record = Record(tables, disqualified=gone)
        if drawn := draw(plan, record):
            onward = {entrant for table in drawn for entrant in table.entrants}
            for table in record.tables:
                sent_on.setdefault((table.round, table.number), onward & set(table.entrants))
            record = replace(record, tables=[*record.tables, *drawn])
        elif table := next((each for each in record.tables if not each.is_settled), None):
            games = [rank_by([rng.random() for _ in table.seats]) for _ in range(4)]
            result = table.with_result(Result.of(games))
            record = replace(record, tables=[result if t is table else t for t in record.tables])
        else:
            return record, sent_on


@pytest.mark.parametrize(("entrants", "players"), [(7, 4), (13, 4), (9, 3), (8, 2), (20, 6)])
@pytest.mark.parametrize("leaves_with", [0, 0.25])
def test_the_ticks_follow_the_draws_and_the_final_ticks_the_winner(entrants, players, leaves_with):
    for seed in range(40):
        rounds = len(knockout.tables_by_round(entrants, players))
        plan = Plan("knockout", entrants, players, "lot", rounds, deals=1)
        record, sent_on = played_out(plan, Random(seed), leaves_with)
        champion = place(plan, record)[0].entrant
        record = replace(record, disqualified=record.disqualified | {champion})

        verdicts = knockout.verdicts(plan, record)
        for table, went_on in sent_on.items():
            assert set(verdicts[table].through) - record.gone == went_on - record.gone
        if (final := verdicts.get((rounds - 1, 0))) and final.through:
            assert [each.entrant for each in place(plan, record) if each.rank == 1] == final.through
