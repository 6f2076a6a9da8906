from random import Random

import pytest

from arena.ratings.elo import expected
from arena.ratings.sequential import SequentialTest, deal_scores, game_score


def after(deals):
    test = SequentialTest()
    for new, old in deals:
        test.add(new, old)
    return test.reading()


def run(rng, elo, deals):
    """Tables of two, read every 25 deals. OLD is level with its opponent."""
    test, chance = SequentialTest(), expected(elo, 0)
    for _ in range(deals // 25):
        for _ in range(25):
            test.add(*(((rng.random() < p) + (rng.random() < p)) / 2 for p in (chance, 0.5)))
        if test.reading().settled:
            break
    return test.reading()


def test_a_game_scores_the_share_of_rivals_beaten():
    assert [game_score(seat, [1, 2, 2, 4]) for seat in range(4)] == [1, 0.5, 0.5, 0]


def test_a_deal_scores_the_mean_of_its_rotations():
    games = [(0, 0, [1, 2]), (1, 1, [1, 2]), (0, 1, [1, 2]), (1, 0, [2, 1])]
    assert deal_scores(games) == {0: 0.5, 1: 0}


def test_equal_bots_rarely_get_a_verdict_however_often_it_is_read():
    rng = Random(1)
    assert sum(run(rng, 0, 500).verdict != "undecided" for _ in range(200)) <= 10


def test_a_real_gain_is_found_and_the_interval_holds_it():
    rng = Random(2)
    readings = [run(rng, 60, 5000) for _ in range(60)]
    assert {reading.verdict for reading in readings} == {"stronger"}
    assert sum(low <= 60 <= high for _, _, (low, high), _ in readings) >= 57


def test_elo_is_the_difference_of_the_two_ratings():
    assert after([(0.75, 0.5)] * 5000).elo == pytest.approx(190.8, abs=0.1)


def test_swapping_the_bots_mirrors_the_reading():
    deals = [(1, 0.5), (0.75, 0.25), (0.5, 0.75)] * 40
    ahead, behind = after(deals), after((old, new) for new, old in deals)
    assert (ahead.verdict, behind.verdict) == ("stronger", "weaker")
    assert behind.interval == pytest.approx([-end for end in reversed(ahead.interval)])


@pytest.mark.parametrize("deals", [0, 1, 5])
def test_a_few_lucky_deals_settle_nothing(deals):
    assert not after([(1, 0)] * deals).settled


def test_twins_settle_as_undecided_but_not_before_a_rare_difference_could_show():
    assert not after([(0.5, 0.5)] * 50).settled
    verdict, elo, (low, high), settled = after([(0.5, 0.5)] * 400)
    assert (verdict, elo, settled) == ("undecided", 0, True)
    assert low < 0 < high


def test_opponents_that_never_win_show_nothing():
    assert not after([(1, 1)] * 5000).settled
