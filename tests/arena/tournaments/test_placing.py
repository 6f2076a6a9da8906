from collections import Counter

import pytest

from arena.tournaments import (
    FORMATS,
    HOUSE,
    Cost,
    Record,
    Result,
    Seating,
    draw,
    fit_plan,
    place,
    plan_seconds,
)
from tests.simulated_tournaments import by_chance, plan_for, played_out


def duel(a, b, wins, losses, round=0, number=0):
    return Seating(round, number, (a, b), 1, Result.of([[1, 2]] * wins + [[2, 1]] * losses))


def ranking(format, entrants, tables, players=2, **gone):
    places = place(plan_for(format, entrants, players), Record(tables, **gone))
    return [(each.rank, each.entrant) for each in places]


def test_a_round_robin_tie_goes_to_the_winner_of_their_match():
    tables = [duel(0, 1, 4, 6), duel(0, 2, 9, 1), duel(1, 2, 7, 3)]
    assert ranking("round-robin", 3, tables) == [(1, 1), (2, 0), (3, 2)]


def test_those_whom_nothing_parts_share_a_rank():
    tables = [duel(0, 1, 5, 5), duel(0, 2, 9, 1), duel(1, 2, 9, 1)]
    assert ranking("round-robin", 3, tables) == [(1, 0), (1, 1), (3, 2)]


def test_beating_a_house_bot_earns_nothing():
    tables = [
        Seating(0, 0, (0, 1, HOUSE), 1, Result.of([[1, 2, 3]])),
        Seating(0, 1, (2, 3, HOUSE), 1, Result.of([[2, 3, 1]])),
    ]
    for format in ("round-robin", "swiss", "final"):
        assert ranking(format, 4, tables, players=3) == [(1, 0), (1, 2), (3, 1), (3, 3)]


def test_a_swiss_bye_is_not_a_win():
    tables = [duel(0, 1, 2, 0), Seating(0, 1, (2, HOUSE), 1)]
    assert ranking("swiss", 3, tables) == [(1, 0), (2, 2), (3, 1)]


def test_a_swiss_tie_goes_to_the_one_with_stronger_opponents():
    tables = [duel(0, 3, 2, 0), duel(1, 2, 2, 0), duel(0, 1, 2, 0, 1), duel(2, 3, 2, 0, 1)]
    assert ranking("swiss", 4, tables) == [(1, 0), (2, 1), (3, 2), (4, 3)]


def test_a_win_over_one_who_withdraws_stands_in_a_swiss_but_not_if_it_is_disqualified():
    tables = [duel(0, 2, 0, 2), duel(0, 1, 1, 1, round=1)]
    assert ranking("swiss", 3, tables, withdrawn=frozenset([2])) == [(1, 1), (2, 0)]
    assert ranking("swiss", 3, tables, disqualified=frozenset([2])) == [(1, 0), (1, 1)]
    assert ranking("round-robin", 3, tables, withdrawn=frozenset([2])) == [(1, 0), (1, 1)]


def test_a_drawn_knockout_match_goes_to_the_better_seed_and_semi_finalists_share_third():
    semis = [duel(0, 3, 1, 3), duel(1, 2, 2, 2, number=1)]
    (final,) = draw(plan_for("knockout", 4, 2), Record(semis))
    assert final.seats == (3, 1)
    tables = [*semis, duel(3, 1, 3, 1, round=1)]
    assert ranking("knockout", 4, tables) == [(1, 3), (2, 1), (3, 0), (3, 2)]


def test_the_loser_goes_through_if_the_winner_leaves_before_the_next_draw():
    record = Record([duel(0, 3, 4, 0), duel(1, 2, 4, 0, number=1)], disqualified=frozenset([0]))
    assert draw(plan_for("knockout", 4, 2), record)[0].seats == (3, 1)


@pytest.mark.parametrize(("wins", "too_close"), [(58, True), (62, False)])
def test_too_close_to_call_agrees_with_the_binomial_test(wins, too_close):
    first, second = place(plan_for("round-robin", 2, 2), Record([duel(0, 1, wins, 100 - wins)]))
    assert first.too_close is too_close
    assert (first.could_be, second.could_be) == (
        ((1, 2), (1, 2)) if too_close else ((1, 1), (2, 2))
    )


@pytest.mark.parametrize("players", [2, 4])
def test_equal_bots_are_told_apart_about_one_time_in_twenty(players):
    plan = plan_for("round-robin", 2, players)
    runs = [place(plan, played_out(plan, by_chance(seed, games=60))) for seed in range(200)]
    assert 2 <= sum(not first.too_close for first, _ in runs) <= 20


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("format", FORMATS)
def test_a_clearly_best_bot_wins_from_the_worst_seed(format, players):
    plan = plan_for(format, 15, players)
    record = played_out(plan, by_chance(1, ratings=[0] * 14 + [600, 0], games=12))
    assert place(plan, record)[0].entrant == 14


@pytest.mark.parametrize(("entrants", "players"), [(2, 2), (5, 4), (13, 2), (30, 4), (61, 2)])
def test_a_final_is_500_games_each_and_2000_more_for_the_top_twelve(entrants, players):
    plan = plan_for("final", entrants, players)
    games = [Counter(), Counter()]
    for table in played_out(plan, by_chance(1)).tables:
        if not table.is_bye:
            stage = games[table.round >= plan.rounds]
            stage.update(dict.fromkeys(table.entrants, table.deals * players))
    assert [len(stage) for stage in games] == [entrants, min(entrants, 12)]
    assert all(500 <= count < 600 for count in games[0].values())
    assert all(2000 <= count < 2500 for count in games[1].values())


@pytest.mark.parametrize("format", FORMATS)
def test_a_plan_fills_its_budget_without_passing_it(format):
    costs = [Cost(game=0.5 + number / 100, start=0.05) for number in range(40)]
    least = plan_seconds(fit_plan(format, costs, 4, "lot", budget=0), costs)
    for budget in (1.5 * least, 4 * least, 12 * least):
        plan = fit_plan(format, costs, 4, "lot", budget=budget)
        assert budget / 2 < plan_seconds(plan, costs) <= budget


def test_the_time_of_a_plan_counts_every_game_and_every_start():
    costs = [Cost(game=1, start=10)] * 4
    plan = fit_plan("round-robin", costs, 2, "lot", deals=5)
    assert plan_seconds(plan, costs) == 6 * 2 * (10 * 1 + 2 * 10)


@pytest.mark.parametrize("entrants", [1, 501])
def test_a_field_outside_the_limits_is_refused(entrants):
    with pytest.raises(ValueError, match="2 to 500 entrants"):
        plan_for("swiss", entrants, 2)
