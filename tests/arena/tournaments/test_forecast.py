"""A forecast builds no schedule, and yet counts the one that is built."""

import pytest

from arena.tournaments import FORMATS, Cost, Record, count_matches, draw, fit_plan, schedules


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("entrants", [2, 3, 7, 12, 22, 31, 47, 64])
def test_a_round_robin_is_as_long_as_forecast(entrants, players):
    plan = fit_plan("round-robin", [Cost(1)] * entrants, players, "lot")
    assert plan.rounds == len(schedules.full_design(entrants, players))
    assert count_matches(plan) == sum(not table.is_bye for table in draw(plan, Record()))


@pytest.mark.parametrize("format", FORMATS)
def test_a_large_field_is_sized_without_seating_it(format, monkeypatch):
    build = schedules.full_design

    def only_small(entrants, players):
        assert entrants <= 12
        return build(entrants, players)

    monkeypatch.setattr(schedules, "full_design", only_small)
    for entrants in (31, 100, 500):
        for players in range(2, 8):
            assert count_matches(fit_plan(format, [Cost(1)] * entrants, players, "lot"))
