"""Which of OpenSpiel's games are offered, and that each plays here as it does there."""

import json

import pyspiel
import pytest

from arena.conformance import check_game
from arena.games import NoSuchGame, find_game, game_ids, openspiel
from arena.games.openspiel import catalog
from arena.games.registry import openspiel_ids
from arena.replay import read_replay, verify
from arena.schemas import rules_page
from tests.installed_games import python
from tests.replays import played

OFFERED = openspiel_ids()
HIDING = [game for game in OFFERED if find_game(game).has_secrets]
AT_ONCE = [game for game in OFFERED if "simultaneous" in find_game(game).nature()]


def test_at_least_fifty_are_offered_of_every_nature():
    natures = {game.removeprefix("openspiel-"): find_game(game).nature() for game in OFFERED}
    assert len(natures) >= 50
    assert natures["chess"] == ""
    assert natures["backgammon"] == "luck"
    assert natures["leduc-poker"] == "luck, secrets"
    assert natures["oshi-zumo"] == "simultaneous moves"
    assert not set(OFFERED) & set(game_ids())


def test_every_other_game_is_left_out_for_a_reason():
    every = {openspiel.id_of(name) for name in pyspiel.registered_names()}
    assert set(catalog.left_out()) == every - set(OFFERED)
    with pytest.raises(NoSuchGame, match="openspiel-hanabi is left out: it is cooperative"):
        find_game("openspiel-hanabi")
    with pytest.raises(NoSuchGame, match="OpenSpiel has no game 'openspiel-connect_four'"):
        find_game("openspiel-connect_four")


def returns_in_openspiel(replay):
    """With nothing of ours."""
    name = replay["game"].removeprefix("openspiel-").replace("-", "_")
    game = pyspiel.load_game(name)
    if game.num_players() != len(replay["players"]):
        game = pyspiel.load_game(name, {"players": len(replay["players"])})
    state, steps = game.new_initial_state(), iter(replay["steps"])

    def next_action(seat):
        step = next(steps)
        action = step["chance"]["action"] if state.is_chance_node() else int(step["move"])
        assert step.get("seat", pyspiel.PlayerId.CHANCE) == seat
        assert action in state.legal_actions(seat)
        return action

    while not state.is_terminal():
        if state.is_simultaneous_node():
            seats = range(game.num_players())
            state.apply_actions([next_action(n) if state.legal_actions(n) else -1 for n in seats])
        else:
            state.apply_action(next_action(state.current_player()))
    assert next(steps, None) is None
    return [round(value, 9) for value in state.returns()]


@pytest.mark.slow
@pytest.mark.parametrize("game", OFFERED)
def test_openspiel_itself_reaches_the_result_of_our_replay(game):
    rules = find_game(game)
    for players in {rules.default_players, rules.table_sizes[-1]}:
        replay = played(rules, ["a bot"] * players)
        verify(read_replay(json.dumps(replay).encode()))
        returns = returns_in_openspiel(replay)
        places = [1 + sum(other > own for other in returns) for own in returns]
        assert replay["result"]["ranks"] == places
        assert replay["result"]["scores"] == [round(value) for value in returns]
        assert replay["openspiel"]["version"] == pyspiel.__version__
    assert rules_page(rules).startswith(f"# {rules.title}\n")


def cases_of(game, check):
    """A short game may offer nothing to compare, so a few more are tried."""
    rules = find_game(game)
    usual = range(rules.default_players, rules.default_players + 1)
    at_one_table = type(rules.__name__, (rules,), {"table_sizes": usual})
    for attempt in range(10):
        (finding,) = check_game(at_one_table, seed=f"secrets {attempt}", checks=[check])
        assert finding.failure is None
        if finding.cases:
            return finding.cases
    return 0


@pytest.mark.slow
@pytest.mark.parametrize("game", HIDING)
def test_a_seat_is_told_only_what_openspiel_says_that_it_knows(game):
    assert cases_of(game, "knowledge")


@pytest.mark.slow
@pytest.mark.parametrize("game", AT_ONCE)
def test_a_simultaneous_choice_is_sealed(game):
    assert cases_of(game, "sealed choices")


@pytest.mark.parametrize(
    ("method", "leak"),
    [
        ("view", lambda game, told: told | {"state": game.state.serialize()}),
        ("events", lambda game, told: [*told, *game.log]),
    ],
)
def test_the_check_of_knowledge_finds_a_leak(method, leak):
    poker = find_game("openspiel-leduc-poker")

    def leaky(game, *arguments):
        return leak(game, getattr(poker, method)(game, *arguments))

    (finding,) = check_game(type("Leaky", (poker,), {method: leaky}), checks=["knowledge"])
    assert "can learn of step" in finding.failure


QUICK = {"connect-four", "kuhn-poker", "matrix-rps"}


@pytest.mark.parametrize(
    "game",
    [
        game
        if game.removeprefix("openspiel-") in QUICK
        else pytest.param(game, marks=pytest.mark.matrix)
        for game in OFFERED
    ],
)
def test_it_passes_the_whole_conformance_suite(game):
    assert [finding for finding in check_game(find_game(game)) if finding.failure] == []


def test_listing_our_games_imports_none_of_openspiel():
    script = """
        import sys
        from arena.games import find_game, game_ids
        from arena.games.registry import add_ons
        print(len(list(map(find_game, game_ids()))), add_ons(), "pyspiel" in sys.modules)
    """
    assert python("-c", script, sites=[]).stdout == "5 ['openspiel-'] False\n"
