from random import Random

from arena.parameters import Parameter, values_of, with_values
from arena.spsa import Search
from tests.simulated_tuning import START, searched, shortfall


def test_it_finds_nine_tenths_of_the_gain_in_40000_games_at_any_scale():
    for seed in range(2):
        search = searched(elo=200, deals=20_000, rng=Random(seed))
        assert shortfall(search.best()) < 0.1
        assert search.dealt == 20_000


def test_every_value_tried_is_in_range_and_a_whole_one_stays_whole():
    search = Search(START | {"fixed": Parameter(4)}, 100, "seed", [])
    nudges = [search.nudge(deal) for deal in range(100)]
    for values in (each for nudge in nudges for each in (nudge.plus, nudge.minus)):
        assert repr(values_of(with_values(search.parameters, values))) == repr(values)
        assert values["fixed"] == 4
    assert {nudge.plus["f"] for nudge in nudges} == {2, 3}


def test_without_evidence_nothing_moves():
    parameters = {"fine": Parameter(0.123456789, 0.0, 1.0)}
    search = Search(parameters, 64, "seed", [])
    while deals := search.next_round():
        search.step([search.nudge(deal) for deal in deals], [0] * len(deals))
    assert search.best() == {"fine": 0.123456789}
