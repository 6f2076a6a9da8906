"""Repeats are in the scores, and make nothing surer."""

import numpy as np
import pytest

from arena.ratings.fit import fit
from arena.ratings.leagues import Duel
from arena.ratings.pairs import discounted
from arena.ratings.sequential import SequentialTest, Variety
from arena.tournaments import Result, Seating
from arena.tournaments.scores import HeadToHead


def compared(deals, fingerprints):
    test, variety = SequentialTest(), Variety()
    for deal in range(deals):
        test.add(1.0, 0.0, variety.add(*fingerprints(deal)))
    return test


def test_four_games_played_sixteen_times_settle_nothing():
    repeated = compared(16, lambda deal: (["a", "b"], ["c", "d"]))
    assert repeated.reading() == compared(1, lambda deal: ([], [])).reading()
    assert repeated.reading().verdict == "undecided"
    distinct = compared(16, lambda deal: ([f"a{deal}", f"b{deal}"], [f"c{deal}", f"d{deal}"]))
    assert distinct.reading().verdict == "stronger"


def test_a_comparison_is_no_surer_than_the_bot_with_fewer_distinct_games():
    test = compared(65, lambda deal: ([f"a{deal}", f"b{deal}"], ["c", "d"]))
    assert (test.reading().verdict, test.is_exhausted) == ("undecided", True)


def test_a_rating_keeps_its_proportions_and_has_the_interval_of_the_distinct_games():
    repeated = discounted(np.array([[1, 2, 300, 0, 100]]), [360])
    assert fit(repeated, 2, anchor=1) == fit(np.array([[1, 2, 30, 0, 10]]), 2, anchor=1)


@pytest.mark.parametrize(("repeated", "beats"), [(0, True), (0.5, True), (0.9, False)])
def test_a_boss_is_not_beaten_by_repeats(repeated, beats):
    duel = Duel(won=20, lead=480, repeated=repeated)
    assert (duel.beats, duel.is_open) == (beats, False)


def test_a_tournament_finds_repeats_across_its_matches():
    result = Result.of([[1, 2]] * 4, ["a", "a", "b", "b"])
    results = HeadToHead([Seating(round, 0, (0, 1), 2, result) for round in range(3)])
    assert results.repeats == {0: 10, 1: 10}
    assert results.pairs().tolist() == [[0, 1, 2, 0, 0]]
