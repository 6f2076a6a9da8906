"""No process of a bot may meet a deal twice, whichever command plays."""

import pytest

from arena.local import comparison, series, tuning
from arena.local.blocks import play_block
from arena.local.bots import LocalBot, Setting
from arena.parameters import Parameter
from arena.referee.player import Allowance
from arena.spsa import Search

SETTING = Setting("snowball-fight", "classic", Allowance(), "none")
RANDOM, GREEDY = LocalBot("house:random"), LocalBot("house:greedy")


@pytest.fixture
def blocks(monkeypatch):
    seen = []

    def noted(setting, block):
        seen.append([(fixture.seed, fixture.deal) for fixture in block.fixtures])
        fixtures = [fixture._replace(values=()) for fixture in block.fixtures]
        return play_block(setting, block._replace(fixtures=fixtures))

    for module in (comparison, series, tuning):
        monkeypatch.setattr(module, "play_block", noted)
    yield seen
    assert all(len(set(block)) == len(block) for block in seen)


def test_rotating_seats_every_bot_in_every_seat_of_every_deal(blocks):
    games = list(series.Series(SETTING, [RANDOM, GREEDY, GREEDY], "s", 20, 3).play(jobs=1))
    held = {(game.deal, bot, seat) for game in games for seat, bot in enumerate(game.seating)}
    assert (len(games), len(held), len(blocks)) == (60, 20 * 3 * 3, 6)


def test_a_comparison_shares_processes_among_its_later_matches_and_can_be_taken_up(blocks):
    def scores(done):
        run = comparison.Comparison(SETTING, GREEDY, RANDOM, [RANDOM], "s").play(200, 1, done)
        return [(deal.number, deal.scores) for deals in run for deal in deals]

    whole = scores(0)
    assert [number for number, _ in whole] == list(range(1, 101))
    assert max(len({seed for seed, _ in block}) for block in blocks) > 1
    assert scores(40) == whole[40:]


def test_tuning_plays_each_deal_twice(blocks):
    search = Search({"x": Parameter(1, 0, 9)}, 70, "s", [])
    games = list(tuning.Tuning(SETTING, RANDOM, [], 2).play(search, [], jobs=1))
    assert sorted(game.deal for game in games) == sorted([*range(70)] * 2)
    assert len(blocks) == 4
