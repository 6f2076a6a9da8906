"""What must hold of every format, at every size of table and field."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations
from math import comb
from random import Random

import pytest

from arena.tournaments import FORMATS, HOUSE, Record, count_matches, draw, place
from arena.tournaments.knockout import advancing
from tests.simulated_tournaments import by_chance, in_seeded_order, plan_for, played_out


def fields(format, players):
    """Every small field, and a seeded sample of the large ones."""
    large = Random(f"{format} {players}").randrange(15, 70)
    return [*range(2, 15), large, *{2: [199], 4: [200]}.get(players, [])]


def rounds_of(record):
    rounds = defaultdict(list)
    for table in record.tables:
        rounds[table.round].append(table)
    return list(rounds.values())


def spread(counts, entrants):
    return max(counts[each] for each in entrants) - min(counts[each] for each in entrants)


def pairs_at(tables):
    return [pair for table in tables for pair in combinations(sorted(table.entrants), 2)]


def check_seating(plan, record):
    for tables in rounds_of(record):
        seated = [entrant for table in tables for entrant in table.entrants]
        assert len(seated) == len(set(seated)), plan
        assert all(len(table.seats) == plan.players for table in tables), plan


@pytest.mark.parametrize("players", [2, 3, 4, 7])
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.slow
def test_nobody_sits_twice_in_a_round_and_games_byes_and_house_bots_are_even(format, players):
    for entrants in fields(format, players):
        plan = plan_for(format, entrants, players)
        record = played_out(plan, in_seeded_order)
        check_seating(plan, record)
        assert sum(not table.is_bye for table in record.tables) == count_matches(plan), plan
        if format == "knockout":
            continue
        first_stage = [table for table in record.tables if table.round < plan.rounds]
        matches, gaps = Counter(), Counter()
        for table in first_stage:
            matches.update([] if table.is_bye else table.entrants)
            gaps.update(table.entrants * table.seats.count(HOUSE))
        assert spread(matches, range(entrants)) <= (players == 2 and entrants % 2), plan
        assert spread(gaps, range(entrants)) <= 1, plan
        if format == "round-robin":
            met = Counter(pairs_at(first_stage))
            assert len(met) == comb(entrants, 2), plan
            assert spread(matches, range(entrants)) == 0, plan
            assert spread(met, met) <= (0 if players == 2 else 4), plan


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_knockout_of_any_field_from_2_to_200_gives_byes_only_to_top_seeds(players):
    for entrants in range(2, 201):
        tables = draw(plan_for("knockout", entrants, players), Record())
        assert sorted(each for table in tables for each in table.entrants) == [*range(entrants)]
        sizes = [len(table.entrants) for table in sorted(tables, key=lambda t: t.seats[0])]
        assert sizes == sorted(sizes)
        assert sizes[-1] - sizes[0] <= 1
        byes = sorted(each for table in tables if table.is_bye for each in table.entrants)
        assert byes == [*range(len(byes))]


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_the_top_seeds_of_a_knockout_meet_only_at_the_last_table(players):
    for entrants in (5, 13, 37, 64, 200):
        plan = plan_for("knockout", entrants, players)
        record = played_out(plan, in_seeded_order)
        assert {0, 1} <= set(record.tables[-1].seats)
        assert [each.entrant for each in place(plan, record)[:2]] == [0, 1]
        for before, after in zip(rounds_of(record), rounds_of(record)[1:], strict=False):
            through = {each for t in before for each in sorted(t.entrants)[: advancing(players)]}
            assert {each for table in after for each in table.entrants} == through


def test_a_knockout_of_four_seat_tables_has_no_rematch_while_there_is_room_to_avoid_one():
    for seed in range(5):
        record = played_out(plan_for("knockout", 128, 4), by_chance(seed))
        early = [table for tables in rounds_of(record) if len(tables) >= 8 for table in tables]
        assert max(Counter(pairs_at(early)).values()) == 1


def can_pair_afresh(field, met):
    if not field:
        return True
    first, *rest = field
    return any(
        frozenset((first, other)) not in met and can_pair_afresh([*{*rest} - {other}], met)
        for other in rest
    )


@pytest.mark.slow
def test_a_two_seat_swiss_repeats_a_pairing_or_a_bye_only_when_it_must():
    for entrants in [*range(2, 24), *Random(1).sample(range(24, 199), 4), 199, 200]:
        met = set()
        for tables in rounds_of(played_out(plan_for("swiss", entrants, 2), by_chance(entrants))):
            pairs = {frozenset(table.seats) for table in tables}
            if pairs & met:
                assert not can_pair_afresh([each for pair in pairs for each in pair], met)
            met |= pairs


@pytest.mark.parametrize(("entrants", "players"), [(40, 3), (64, 4), (101, 4), (200, 5)])
def test_a_large_many_seat_swiss_has_no_rematch(entrants, players):
    record = played_out(plan_for("swiss", entrants, players), by_chance(entrants))
    assert max(Counter(pairs_at(record.tables)).values()) == 1


def test_a_swiss_pairs_winners_with_winners():
    first, second, *_ = rounds_of(played_out(plan_for("swiss", 8, 2), in_seeded_order))
    assert [table.seats for table in first] == [(0, 4), (1, 5), (2, 6), (3, 7)]
    assert [table.seats for table in second] == [(0, 1), (2, 3), (4, 5), (6, 7)]


def test_a_small_round_robin_plays_every_possible_table():
    tables = draw(plan_for("round-robin", 6, 4), Record())
    assert sorted(tuple(sorted(table.seats)) for table in tables) == [*combinations(range(6), 4)]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("format", FORMATS)
def test_those_who_leave_are_never_seated_again_and_the_rest_are_placed(format, players):
    for entrants in (2, 3, 5, 9, 16, 33):
        rng, left_by = Random(entrants), {}

        def leaving(record, rng=rng, left_by=left_by, entrants=entrants):
            how, who = rng.choice(["withdrawn", "disqualified"]), rng.randrange(entrants)
            left_by.setdefault(who, record.rounds)
            return replace(record, **{how: getattr(record, how) | {who}})

        plan = plan_for(format, entrants, players)
        record = played_out(plan, by_chance(entrants), leaving)
        check_seating(plan, record)
        for table in record.tables:
            assert all(table.round < left_by.get(each, 999) for each in table.entrants)
        assert sorted(each.entrant for each in place(plan, record)) == record.remaining(plan)


@pytest.mark.parametrize("format", FORMATS)
def test_asking_again_gives_the_same_draw_and_none_while_a_result_is_awaited(format):
    plan = plan_for(format, 14, 4)
    tables = played_out(plan, by_chance(3)).tables
    first = draw(plan, Record())
    assert draw(plan, Record(first)) == []
    rest = tables[len(first) :]
    again = draw(plan, Record(tables[: len(first)]))
    assert [table.seats for table in again] == [table.seats for table in rest[: len(again)]]
    assert bool(again) == bool(rest)
