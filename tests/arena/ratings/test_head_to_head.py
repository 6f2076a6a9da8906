from random import Random

import pytest

from arena.ratings.head_to_head import HeadToHeadTest
from arena.ratings.sequential import SequentialTest
from arena.ratings.shares import Share


def after(scores, test=HeadToHeadTest, novelty=1.0):
    test = test()
    for score in scores:
        test.add(score, 0.5, novelty)
    return test.reading()


def test_79_percent_of_80_games_is_surely_a_large_gain():
    scores = [1] * 25 + [0.5] * 13 + [0] * 2
    assert after(scores).interval == pytest.approx((81, 398), abs=0.5)
    assert after(scores).interval[0] > after(scores, SequentialTest).interval[0]


@pytest.mark.parametrize("scores", [(0, 1), (1, 1 / 3, 1 / 3, 1 / 3)], ids=["even", "skewed"])
def test_equal_bots_rarely_get_a_verdict_however_often_it_is_read(scores):
    rng, verdicts = Random(1), 0
    for _ in range(40):
        deals = rng.choices(scores, k=256)
        verdicts += any(after(deals[:look]).verdict != "undecided" for look in (8, 32, 96, 256))
    assert verdicts <= 2


@pytest.mark.parametrize("score", [0, 1])
def test_a_clean_sweep_is_finite_and_needs_several_deals(score):
    assert not after([score] * 5).settled
    verdict, elo, (low, high), _ = after([score] * 16)
    assert verdict == ("stronger" if score else "weaker")
    assert -1100 < low < elo < high < 1100


def test_repeats_are_no_evidence():
    assert after([1] * 100, novelty=0.02).verdict == "undecided"


@pytest.mark.parametrize(("chance", "deals"), [(0.5, 10), (0.8, 40), (0.97, 40)])
def test_a_share_of_fixed_length_holds_its_true_mean(chance, deals):
    rng, held = Random(2), 0
    for _ in range(1000):
        share = Share()
        for _ in range(deals):
            share.add(((rng.random() < chance) + (rng.random() < chance)) / 2)
        low, high = share.interval(deals)
        held += low <= chance <= high
    assert held >= 940
