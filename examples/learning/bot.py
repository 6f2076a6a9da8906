"""Plays Melding Snow, at a table of four, by the weights that train.py has saved."""

from pathlib import Path

import numpy as np

from arena.bot import Turn, run
from arena.encodings import Encoding
from arena.games.melding_snow import View

ENCODING = Encoding("melding-snow", players=4)
WEIGHTS = np.load(Path(__file__).with_name("weights.npy"))


def choose(turn: Turn[View]) -> str:
    logits = WEIGHTS @ [*ENCODING.observe(turn.view), 1]
    actions = ENCODING.actions(turn.seat, turn.legal)
    return actions[max(actions, key=lambda action: logits[action])]


run(choose)
