"""Random play here and on other platforms, in decisions per CPU-second, as JSON for `speed`.

It runs in the peers' own environment, with our rules imported from the checkout. The peers play
other games than ours.
"""

import json
import logging
import sys
from contextlib import redirect_stdout
from functools import partial
from random import Random
from typing import Any

from benchmarks.in_process import random_games
from benchmarks.timing import per_second

rng = Random(1)


def open_spiel_game(game: Any) -> int:
    """Chance outcomes are equally likely in both games, so drawing one needs no weights."""
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return decisions


def rlcard_game(table: Any) -> int:
    (state, _), decisions = table.reset(), 0
    while not table.is_over():
        state, _ = table.step(rng.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def kaggle_game(table: Any) -> int:
    table.reset()
    return len(table.run(["random", "random"])) - 1


def measure() -> dict[str, float]:
    logging.disable()  # kaggle-environments tells of each game whose packages we leave out
    import kaggle_environments
    import pyspiel
    import rlcard
    from open_spiel.python.games import block_dominoes  # noqa: F401, since it registers itself

    games = {
        "OpenSpiel, Dou Dizhu": partial(open_spiel_game, pyspiel.load_game("dou_dizhu")),
        "OpenSpiel, dominoes": partial(open_spiel_game, pyspiel.load_game("python_block_dominoes")),
        "RLCard, Dou Dizhu": partial(rlcard_game, rlcard.make("doudizhu", {"seed": 1})),
        "kaggle-environments, ConnectX": partial(kaggle_game, kaggle_environments.make("connectx")),
    }
    return per_second(games | random_games())


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        rates = measure()
    print(json.dumps(rates))
