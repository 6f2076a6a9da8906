from argparse import Namespace

import pytest
from msgspec.structs import replace

from arena import parts
from arena.games import find_game, game_ids
from arena.house import GREEDY, RANDOM, SEARCH, house_bots
from arena.ratings.gaps import Gap, Setting, held_ratings, read_gaps
from benchmarks.gaps import add_deal, measurements, rewritten

GAME = find_game("avalanche")
SETTING = Setting(rules=1, players=3, variant="standard", anchor="greedy@1")
GAPS = [
    Gap(SETTING, "search@1", "expert@1", 100),
    Gap(SETTING, "greedy@1", "search@1", 250),
    Gap(SETTING, "random@1", "greedy@1", 400),
]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "path", lambda game, name: tmp_path / name)
    return tmp_path / "gaps.toml"


def test_gaps_add_up_from_the_anchor_in_both_directions():
    held = {"random@1": 1100, "greedy@1": 1500, "search@1": 1750, "expert@1": 1850}
    assert held_ratings(GAPS, SETTING) == held


@pytest.mark.parametrize(
    "change", [{"rules": 2}, {"players": 4}, {"variant": "classic"}, {"anchor": "greedy@2"}]
)
def test_gaps_apply_only_where_they_were_measured(change):
    other = replace(SETTING, **change)
    assert held_ratings(GAPS, other) == {other.anchor: 1500}


def test_a_new_version_of_one_bot_frees_those_that_were_measured_against_the_old():
    gaps = [GAPS[0], Gap(SETTING, "greedy@1", "search@2", 300)]
    assert held_ratings(gaps, SETTING) == {"greedy@1": 1500, "search@2": 1800}


@pytest.mark.parametrize("name", [name for name in game_ids() if read_gaps(find_game(name))])
def test_a_game_s_gaps_are_those_of_today_s_bots_at_its_usual_table(name):
    game = find_game(name)
    held = held_ratings(read_gaps(game), Setting.of(game, game.default_players, game.variants[0]))
    random, greedy, search = (house_bots(game)[bot].digest for bot in (RANDOM.name, GREEDY, SEARCH))
    assert held[random] < held[greedy] == 1500
    assert held[random] < held[search]


def test_measuring_again_replaces_that_gap_and_keeps_the_others(file):
    new = Gap(SETTING, "greedy@1", "search@2", 300)
    elsewhere = Gap(replace(SETTING, players=4), "greedy@1", "search@1", 200)
    file.write_text(rewritten([*GAPS, elsewhere], [new]))
    assert read_gaps(GAME) == [GAPS[0], new, GAPS[2], elsewhere]


def test_a_measurement_is_taken_up_where_it_stopped(file):
    def measured(deals, afresh=False):
        options = Namespace(players=None, variant=None, bot=["greedy"], afresh=afresh)
        [measurement] = measurements(GAME, options)
        for _ in range(deals):
            measurement.play_a_deal()
        file.write_text(rewritten([], [measurement.gap]))
        return measurement.gap

    file.touch()
    measured(4)
    assert measured(4) == measured(8, afresh=True)
    assert read_gaps(GAME)[0].points > 100


def test_three_wins_in_four_are_191_points():
    gap = Gap(SETTING, "a", "b")
    for share in [1, 1, 1, 0] * 2500:
        add_deal(gap, share)
    assert (gap.points, gap.margin) == pytest.approx((190.8, 7.9), abs=0.1)


def test_a_broken_file_is_named(file):
    file.write_text("[[gap]]\npoints = 3\n")
    with pytest.raises(parts.BrokenPart, match=r"avalanche/gaps\.toml cannot be used: .*`setting`"):
        read_gaps(GAME)
