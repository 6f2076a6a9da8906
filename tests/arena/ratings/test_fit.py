from itertools import combinations
from math import sqrt
from random import Random

import pytest

from arena.ratings import elo
from arena.ratings import fit as fitting
from arena.ratings.fit import ELO_PER_NAT, fit
from arena.ratings.lopsided import lopsided_owners
from arena.ratings.pairs import Pair, Tally

AMERICAN_LEAGUE_EAST_1987 = [
    [0, 7, 9, 7, 7, 9, 11],
    [6, 0, 7, 5, 11, 9, 9],
    [4, 6, 0, 7, 7, 8, 12],
    [6, 8, 6, 0, 6, 7, 10],
    [6, 2, 6, 7, 0, 7, 12],
    [4, 4, 5, 6, 6, 0, 6],
    [2, 4, 1, 3, 1, 7, 0],
]


def random_games(bots, count, seed=1):
    rng = Random(seed)
    strengths = [10 ** (rng.gauss(0, 200) / 400) for _ in range(bots)]
    for _ in range(count):
        table = rng.sample(range(bots), 4)
        times = [rng.expovariate(strengths[bot]) for bot in table]
        yield table, [1 + sorted(times).index(time) for time in times]


def pairs_of(games):
    tally = Tally()
    for table, ranks in games:
        tally.add(table, [ranks])
    return tally.pairs()


def test_the_textbook_baseball_season():
    wins = AMERICAN_LEAGUE_EAST_1987
    pairs = [Pair(a, b, wins[a][b], 0, wins[b][a]) for a, b in combinations(range(7), 2)]
    estimates = fit(pairs, players=2, anchor=6, prior=1e6)
    strengths = [(estimates[team].rating - 1500) / ELO_PER_NAT for team in range(7)]
    assert strengths == pytest.approx([1.58, 1.44, 1.29, 1.25, 1.11, 0.68, 0], abs=0.006)


def gap_from_games(wins, losses, ties):
    """The gap, and the margin of its 95% interval, for independent two-player games."""
    games = wins + losses + ties
    score = (wins + ties / 2) / games
    error = elo.Z_95 * sqrt(((wins + ties / 4) / games - score**2) / games)
    return elo.gap(score), (elo.gap(score + error) - elo.gap(score - error)) / 2


def test_the_gap_and_margin_that_fastchess_gives():
    assert gap_from_games(136, 96, 111) == pytest.approx((40.70, 30.43), abs=0.01)


def test_two_bots_each_take_half_of_the_margin_of_their_gap():
    gap, margin = gap_from_games(6000, 4000, 0)
    estimates = fit([Pair(0, 1, 6000, 0, 4000)], players=2, anchor=1)
    assert estimates[0] == pytest.approx((1500 + gap, margin / 2), abs=0.1)


def test_a_tally_skips_copies_and_counts_ties():
    assert pairs_of([([7, 3, 7], [1, 2, 2])]) == [Pair(3, 7, wins=0, ties=1, losses=1)]


def test_the_order_of_results_does_not_matter():
    games = list(random_games(12, 400))
    assert fit(pairs_of(games), 4, anchor=0) == fit(pairs_of(games[::-1])[::-1], 4, anchor=0)


def test_bots_that_never_lose_get_finite_ratings_in_order():
    estimates = fit([Pair(n, n + 1, 10**6, 0, 0) for n in range(5)], players=2, anchor=5)
    ratings = [estimates[bot].rating for bot in range(6)]
    assert ratings == sorted(ratings, reverse=True)
    assert 1500 == ratings[-1] < ratings[0] < 15000


def test_a_barely_known_bot_does_not_widen_the_others_intervals():
    known = [Pair(0, 1, 500, 0, 500)]
    alone, joined = fit(known, 2, anchor=0), fit([*known, Pair(1, 2, 1, 0, 0)], 2, anchor=0)
    assert joined[0].margin == pytest.approx(alone[0].margin, abs=0.2)
    assert joined[2].margin > 300


def test_the_series_for_large_ladders_agrees_with_the_inverse(monkeypatch):
    pairs = pairs_of(random_games(300, 10_000))
    exact = fit(pairs, 4, anchor=0)
    monkeypatch.setattr(fitting, "MOST_TO_INVERT", 0)
    for bot, estimate in fit(pairs, 4, anchor=0).items():
        assert estimate.margin == pytest.approx(exact[bot].margin, rel=0.02)


def test_no_results_give_no_estimates():
    assert fit([Pair(0, 1, 0, 0, 0)], 4, anchor=0) == {}


def test_only_the_owners_who_threw_games_are_lopsided():
    def flagged(games):
        pairs = pairs_of(games)
        ratings = {bot: estimate.rating for bot, estimate in fit(pairs, 4, 0).items()}
        return set(lopsided_owners(pairs, ratings, {bot: 100 - bot for bot in ratings}))

    honest = list(random_games(12, 3000))
    assert flagged(honest) == set()
    assert flagged(honest + [([2, 5], [1, 2])] * 300) == {(95, 98)}


def test_rough_steps_find_what_exact_ones_do():
    """With no anchor the steps are exact. Some bots here are cut off, and some always win."""
    pairs = [*pairs_of(random_games(200, 600)), Pair(0, 300, 0, 0, 900), Pair(400, 401, 50, 0, 0)]
    rough, exact = fit(pairs, 4, anchor=0), fit(pairs, 4, anchor=-1)
    for bot, (rating, margin) in rough.items():
        assert rating - 1500 == pytest.approx(exact[bot].rating - exact[0].rating, abs=0.15)
        assert margin == exact[bot].margin
