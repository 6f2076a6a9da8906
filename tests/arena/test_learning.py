import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from arena.encodings import Encoding
from arena.games import CHANCE, OVER, IllegalMove, find_game, game_ids
from arena.house import RANDOM
from arena.learning import env
from arena.local.bots import LocalBot, Setting, prepared
from arena.local.comparison import Comparison
from arena.ratings.sequential import SequentialTest
from arena.referee.game import play_game
from arena.referee.player import Allowance, HousePlayer
from arena.trial import run_trial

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


@pytest.mark.matrix
def test_the_example_trains_a_bot_that_is_accepted_and_beats_random(native, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "learner")
    one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
    subprocess.run([sys.executable, folder / "train.py", "150"], env=one_thread, check=True)
    setting, random = Setting("melding-snow", "standard", Allowance(), "native"), RANDOM.name
    with prepared([str(folder)], setting) as (bot,):
        assert run_trial(setting.game, "standard", 4, setting.player(bot), "seed").reason is None
        test = SequentialTest()
        comparison = Comparison(setting, bot, LocalBot(random), [LocalBot(random)] * 3, "seed")
        with closing(comparison.play(1000, jobs=1)) as run:
            for deals in takewhile(lambda _: not test.reading().settled, run):
                for deal in deals:
                    test.add(*deal.scores)
    assert test.reading().verdict == "stronger"
