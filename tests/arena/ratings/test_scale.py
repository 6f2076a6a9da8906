from statistics import fmean

import pytest

from arena.house import GREEDY
from arena.ratings import fit as fitting
from arena.ratings.elo import gap
from arena.ratings.fit import fit
from arena.ratings.pairs import Pair
from arena.ratings.scale import Scale, rate
from benchmarks.simulated_ladder import SimulatedLadder

SCALE = Scale(players=2, anchor=1, held={1: 1500.0, 2: 2000.0}, house=[1, 2])


def test_held_bots_keep_their_ratings_whatever_the_results():
    for pairs in ([], [Pair(1, 2, 900, 0, 100)]):
        assert rate(pairs, SCALE) == {1: (1500, 0, 0), 2: (2000, 0, 0)}


def test_a_bot_that_plays_a_held_one_takes_the_whole_margin_of_their_gap():
    pairs = [Pair(2, 3, 4000, 0, 6000)]
    rating, margin, own_margin = rate(pairs, SCALE)[3]
    assert rating == pytest.approx(2000 + gap(0.6), abs=0.1)
    assert margin == own_margin == pytest.approx(2 * fit(pairs, 2, anchor=2)[3].margin, abs=0.15)


def test_a_field_that_is_loosely_tied_to_the_house_says_so_in_every_interval():
    fitted = rate([Pair(2, 3, 10, 0, 10), Pair(3, 4, 5000, 0, 5000)], SCALE)
    assert fitted[4].own_margin < 10 < 140 < fitted[4].margin < 160


def test_a_crowd_of_strong_newcomers_does_not_move_the_bots_that_were_there():
    known = [Pair(1, 3, 50, 0, 50)]
    crowd = [Pair(2, new, 1, 0, 3) for new in range(10, 160)]
    alone, crowded = rate(known, SCALE)[3], rate(known + crowd, SCALE)[3]
    assert crowded.rating == pytest.approx(alone.rating, abs=10)


def test_a_field_that_has_not_met_the_house_is_placed_among_itself():
    pairs = [Pair(3, 4, 60, 0, 40)]
    assert rate(pairs, SCALE)[3][:2] == fit(pairs, 2, anchor=1)[3]


def test_only_a_held_rating_has_no_margin():
    assert rate([Pair(1, 3, 10**9, 0, 10**9)], SCALE)[3].margin > 0


@pytest.fixture(scope="module")
def strong_field():
    ladder = SimulatedLadder(seed=1)
    ladder.upload(range(1810, 2500, 23))
    ladder.run()
    return ladder


@pytest.mark.slow
def test_a_field_far_above_greedy_settles_with_its_true_ratings_in_the_intervals(strong_field):
    fitted = [(strong_field.fitted[id], strong_field.truth[id]) for id in strong_field.uploads]
    assert fmean(abs(bot.rating - truth) <= bot.margin for bot, truth in fitted) >= 0.9
    assert max(bot.margin for bot, _ in fitted) < 25


@pytest.mark.slow
def test_every_bot_that_is_well_clear_of_a_boss_has_had_the_games_to_show_it(strong_field):
    duels, truth = strong_field.duels, strong_field.truth
    for id in strong_field.uploads:
        ahead = duels.ahead(id)
        for boss in duels.bosses:
            if abs(lead := truth[id] - truth[boss.rating_id]) > 50:
                assert (boss in ahead) == (lead < 0), (truth[id], boss)


@pytest.mark.slow
@pytest.mark.parametrize("only_greedy", [False, True])
def test_the_series_for_large_ladders_agrees_with_the_inverse(
    strong_field, monkeypatch, only_greedy
):
    pairs, scale = strong_field.tally.pairs(), strong_field.scale
    if only_greedy:
        scale = scale._replace(held={strong_field.ids[GREEDY]: 1500})
    exact = rate(pairs, scale)
    monkeypatch.setattr(fitting, "MOST_TO_INVERT", 0)
    series = rate(pairs, scale)
    for id in strong_field.uploads:
        assert series[id].margin == pytest.approx(exact[id].margin, rel=0.15)
