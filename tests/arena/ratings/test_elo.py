import pytest

from arena.ratings import elo
from arena.ratings.elo import Rated


def test_wikipedias_worked_example():
    results = zip([1609, 1477, 1388, 1586, 1720], [0, 0.5, 1, 1, 0], strict=True)
    assert round(1613 + 32 * elo.surprise(1613, results)) == 1601


@pytest.mark.parametrize(("gap", "score"), [(36, 0.55), (72, 0.60), (149, 0.70), (240, 0.80)])
def test_fides_table(gap, score):
    assert elo.expected(1500 + gap, 1500) == pytest.approx(score, abs=0.01)


def test_a_table_is_rated_as_the_mean_of_its_pairs():
    table = [Rated() for _ in range(4)]
    elo.update(table, [1, 2, 2, 4])
    assert table == [Rated(1550, 1), Rated(1500, 1), Rated(1500, 1), Rated(1450, 1)]


def test_a_veteran_moves_less_than_a_newcomer():
    veteran, newcomer = Rated(games=792), Rated()
    elo.update([veteran, newcomer], [2, 1])
    assert (veteran.rating, newcomer.rating) == (1499.5, 1550)


def test_copies_of_one_bot_are_no_pair_and_play_one_game():
    copied, other = Rated(), Rated()
    elo.update([copied, copied, other], [1, 2, 3])
    assert (copied, other) == (Rated(1550, 1), Rated(1450, 1))
