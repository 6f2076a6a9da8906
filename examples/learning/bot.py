"""Plays by the weights that train.py has saved."""

from pathlib import Path

import numpy as np
from policy import GAME, PLAYERS, forward

from arena.bot import Turn, run
from arena.encodings import Encoding
from arena.games import Json

ENCODING = Encoding(GAME, PLAYERS)
WEIGHTS = dict(np.load(Path(__file__).with_name("weights.npz")))


def choose(turn: Turn[Json]) -> str:
    _, logits, value = forward(WEIGHTS, np.array(ENCODING.observe(turn.view)))
    turn.note = f"It expects to win {(value + 1) / 2:.0%} of its pairings."
    actions = ENCODING.actions(turn.seat, turn.legal)
    return actions[max(actions, key=lambda action: logits[action])]


run(choose)
