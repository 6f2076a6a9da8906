import json
import pickle
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from random import Random

import gymnasium
import psutil
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from arena.encodings import Encoding
from arena.games import CHANCE, OVER, IllegalMove, find_game, game_ids
from arena.house import RANDOM
from arena.learning import env, gym_env
from arena.ratings.sequential import game_reward
from arena.referee.game import play_game
from arena.referee.player import HousePlayer
from tests.cli.kit import called
from tests.uploads import write_folder

EXAMPLE = Path(__file__).parents[2] / "examples" / "learning"


# It would rather have a bare array, but this is how its own card games give their masks.
@pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")
@pytest.mark.parametrize("game", game_ids())
def test_pettingzoo_accepts_it(game):
    api_test(env(game), num_cycles=30)
    seed_test(lambda: env(game), num_cycles=30)


@pytest.mark.parametrize("game_id", game_ids())
def test_every_position_fits_the_encoding_at_every_table(game_id):
    rules, rng = find_game(game_id), Random(1)
    for players in rules.table_sizes:
        encoding, sizes = Encoding(game_id, players), set()
        assert len(set(encoding.moves)) == len(encoding.moves)
        game = rules(players)
        while (seat := game.actor) != OVER:
            if seat == CHANCE:
                game.apply_chance(game.draw(rng))
                continue
            assert list(encoding.actions(seat, game.legal()).values()) == list(game.legal())
            numbers = encoding.observe(game.view(seat))
            assert 0 <= min(numbers) < max(numbers) <= 1
            sizes.add(len(numbers))
            if rng.random() < 0.1:  # a bot gets the view as JSON
                assert encoding.observe(json.loads(json.dumps(game.view(seat)))) == numbers
            game.apply(rng.choice(game.legal()))
        assert len(sizes) == 1


def test_targets_are_counted_from_the_agents_own_seat():
    encoding = Encoding("snowball-fight", 4)
    assert list(encoding.actions(3, ["single 0"])) == list(encoding.actions(0, ["single 1"]))


def test_a_seed_gives_the_referees_deals_and_rewards_follow_the_ranks():
    table = env("avalanche", render_mode="ansi")
    table.reset(seed=7)
    table.reset()
    inner = table.unwrapped
    played = play_game(find_game("avalanche")(3), [HousePlayer(RANDOM) for _ in range(3)], "7", 1)
    referees = find_game("avalanche")(3)
    referees.apply_chance(played.steps[0]["chance"])
    for step in played.steps[1:]:
        if len(referees.legal()) > 1:
            assert table.agent_selection == f"player_{step['seat']}"
            table.step(inner.encoding.moves.index(step["move"]))
        referees.apply(step["move"])
    assert sorted(played.result.ranks) == [1, 2, 3]
    assert list(table.rewards.values()) == [2 - rank for rank in played.result.ranks]
    assert "player_2" in table.render()


def test_an_illegal_action_is_refused_and_changes_nothing():
    table = env("melding-snow")
    table.reset(seed=1)
    before = table.last()[0]
    with pytest.raises(IllegalMove, match="action_mask"):
        table.step(before["action_mask"].argmin())
    assert (table.last()[0]["observation"] == before["observation"]).all()


@pytest.mark.parametrize("game", game_ids())
def test_gymnasium_accepts_it_with_no_warning(game, recwarn):
    check_env(gymnasium.make("snowpit/Game-v0", game=game).unwrapped)
    assert [str(each.message) for each in recwarn] == []


def play_on(table, steps=1000):
    """Takes the last legal action each time, and gives all that it is told."""
    told = []
    while len(told) < steps and not (told and told[-1][2]):
        seen, reward, over, _, _ = table.step(table.action_masks().nonzero()[0][-1])
        told.append((seen.tolist(), reward, over))
    return told


def test_the_agent_plays_the_referees_game_against_house_bots():
    class Last(HousePlayer):
        def choose(self, game, legal, step):
            actions = table.encoding.actions(game.actor, legal)
            return actions[max(actions)]

    table = gym_env("avalanche", "house:random")
    table.reset(seed=7)
    *_, (_, reward, _) = play_on(table)
    players = [(Last if seat == table.seat else HousePlayer)(RANDOM) for seat in range(3)]
    result = play_game(find_game("avalanche")(3), players, "7").result
    assert table.game.scores() == result.scores
    assert reward == game_reward(table.seat, result.ranks)


@pytest.mark.parametrize("game", [*game_ids(), "openspiel-connect-four"])
@pytest.mark.parametrize("copied", [deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_made_in_mid_game_goes_on_as_the_original_does(game, copied):
    alone, together = gym_env(game, "house:random"), env(game)
    alone.reset(seed=1)
    play_on(alone, steps=2)
    twin = copied(alone)
    assert play_on(twin) == play_on(alone)
    assert (twin.reset()[0] == alone.reset()[0]).all()
    together.reset(seed=1)
    twin = copied(together)
    twin.step(action := twin.last()[0]["action_mask"].argmax())
    assert twin.unwrapped.game.log != together.unwrapped.game.log
    together.step(action)
    assert twin.unwrapped.game.log == together.unwrapped.game.log


def test_an_illegal_action_loses_the_game():
    table = gym_env("melding-snow")
    table.reset(seed=1)
    _, reward, over, _, info = table.step(table.action_masks().argmin())
    assert (reward, over, info["illegal"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(0)


def test_any_bot_is_an_opponent_and_leaves_nothing_running(tmp_path):
    code = "from arena.bot import run\nrun(lambda turn: turn.legal[turn.parameters['pick']])"
    files = {"bot.py": code, "bot.toml": "parameters.pick = 0"}
    folder, before = write_folder(tmp_path / "rival", files), psutil.Process().children()
    with gym_env("avalanche", f"{folder}:pick=-1", players=2) as table:
        table.reset(seed=1)
        play_on(table, steps=2)
        with deepcopy(table) as twin:
            assert play_on(twin) == play_on(table)
    with gym_env("avalanche", f"{folder}:pick=999", players=2) as table:
        with pytest.warns(UserWarning, match="(?s)faulted: crash.*IndexError"):
            table.reset(seed=1) and play_on(table)
        assert table.game.actor == OVER
    assert psutil.Process().children() == before
    with pytest.raises(ValueError, match="There is no file or folder 'absent'"):
        gym_env("avalanche", "absent")


@pytest.mark.matrix
def test_the_example_trains_a_bot_that_is_accepted_and_beats_random(native, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "learner")
    subprocess.run([sys.executable, folder / "train.py", "1000"], check=True)
    assert called("check", "melding-snow", folder, "--offline").stdout.startswith("Accepted")
    rivals = (folder, "house:random", "--opponent", "house:random", "--seed", 1, "--json")
    assert json.loads(called("compare", "melding-snow", *rivals).stdout)["verdict"] == "stronger"
