"""A network with one hidden layer. It gives each action a logit, and the position a value."""

import numpy as np

GAME, PLAYERS = "melding-snow", 4

Weights = dict[str, np.ndarray]


def forward(weights: Weights, seen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The hidden layer, the logits and the value, for one observation or a row of them each."""
    hidden = np.maximum(0, seen @ weights["in"] + weights["in_bias"])
    out = hidden @ weights["out"] + weights["out_bias"]
    return hidden, out[..., :-1], out[..., -1]
