"""What an organiser's game gets for free, and what it can do without."""

from random import Random

import pytest
from pettingzoo.test import api_test

from arena import encodings, learning
from arena.conformance import check_game
from arena.games import CHANCE, OVER, Game, ImpossibleDeal, NoSuchGame, OpenGame, deals
from arena.house import house_bots
from arena.learning import dealer
from snowpit.starters import starter
from tests.installed_games import python, variation


class Race(OpenGame):
    """Step once or roll a die, until someone reaches 10."""

    id = title = "race"
    table_sizes = range(2, 4)
    default_players = 2

    def __init__(self, players, variant=None):
        super().__init__(players, variant)
        self.at, self.turn, self.actor = [0] * players, 0, 0

    def _list_moves(self):
        return self.every_move()

    def every_move(self):
        return ["step", "roll"]

    def _apply(self, move):
        self.actor = CHANCE
        if move == "step":
            self._advance(1)

    def draw(self, rng):
        return {"die": rng.randrange(4)}

    def _apply_chance(self, record):
        if type(die := deals.field(record, "die")) is not int or not 0 <= die < 4:
            raise ImpossibleDeal("A die shows 0 to 3.")
        self._advance(die)

    def _advance(self, squares):
        self.at[self.turn] += squares
        self.turn = (self.turn + 1) % self.players
        self.actor = OVER if max(self.at) >= 10 else self.turn

    def scores(self):
        return self.at.copy()

    def position(self):
        return {"at": self.at.copy()}


class WithNoSample(Race):
    sample = classmethod(Game.sample.__func__)


class WithAStub(Race):
    @classmethod
    def sample(cls, view, rng):
        raise NotImplementedError


class WithAnEmptyStub(Race):
    @classmethod
    def sample(cls, view, rng):
        pass


def test_a_game_with_nothing_hidden_gets_views_events_and_a_forward_model():
    game = Race(2)
    game.apply("roll")
    game.apply_chance({"die": 3})
    assert [event["type"] for event in game.events(1)] == ["move", "chance"]
    twin = Race.sample(game.view(1), Random(0))
    assert (twin.at, twin.actor) == ([3, 0], 1)
    assert "house:search" in house_bots(Race)
    assert [finding for finding in check_game(Race) if finding.failure] == []


@pytest.mark.parametrize("rules", [WithNoSample, WithAStub, WithAnEmptyStub])
def test_without_sample_there_is_no_search_and_nothing_else_fails(rules):
    assert list(house_bots(rules)) == ["house:random"]
    assert "sample" not in starter(rules, "python")["bot.py"]
    findings = {finding.check: finding for finding in check_game(rules)}
    assert findings["sample"].cases == 0
    assert [finding for finding in findings.values() if finding.failure] == []


@pytest.fixture
def found(monkeypatch):
    def as_installed(rules):
        for module in (dealer, encodings):
            monkeypatch.setattr(module, "find_game", lambda game_id: rules)

    return as_installed


@pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")
def test_a_game_that_lists_its_moves_gets_a_learning_environment(found):
    found(Race)
    api_test(table := learning.env("race"), num_cycles=30)
    observe, view = table.unwrapped.encoding.observe, Race(2).view(0)
    assert observe(view) != observe(view | {"at": [1, 0]}) != observe(view | {"at": [0, 1]})


def test_one_that_does_not_is_told_what_to_add(found):
    found(type("Unlisted", (Race,), {"every_move": Game.every_move}))
    with pytest.raises(NoSuchGame, match="no encoding, and no `every_move`"):
        learning.env("race")


@pytest.mark.slow
def test_the_suite_warns_of_each_import_that_a_bot_would_not_have(example_site, tmp_path):
    helper = """\
        import json, typing
        import numpy
        import msgspec
        if typing.TYPE_CHECKING:
            import django
        def later():
            from arena.house import Effort
    """
    variation(tmp_path, "needy", {"__init__.py": "from . import helper", "helper.py": helper})
    done = python("-m", "arena.conformance", "needy", "--games=1", sites=[example_site, tmp_path])
    warnings = [line.partition(", which")[0] for line in done.stdout.splitlines() if "Warn" in line]
    assert warnings == [
        "Warning: needy.helper, line 3, imports msgspec",
        "Warning: needy.helper, line 7, imports arena.house",
    ]
    assert done.returncode == 0


def test_an_open_games_own_events_are_put_into_words():
    (game := Race(2)).apply("step")
    assert game.narrate(game.log[-1], ["Ann", "Bo"]) == "Ann plays step."
