"""Trains a linear policy for Melding Snow against random players, by REINFORCE.

    python train.py [GAMES]

It saves the weights beside bot.py, and the folder is then a bot.
"""

import sys
from pathlib import Path

import numpy as np

from arena.learning import Env, env

BATCH = 10
LEARNING_RATE = 0.03


def play(table: Env, weights: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, float]:
    """One game from a random seat: the gradient of its moves' log-probability, and its reward."""
    table.reset()
    learner = rng.choice(table.agents)
    gradient = np.zeros_like(weights)
    while not table.terminations[learner]:
        seen = table.observe(table.agent_selection)
        legal = np.flatnonzero(seen["action_mask"])
        if table.agent_selection != learner:
            table.step(rng.choice(legal))
            continue
        features = np.append(seen["observation"], 1)
        logits = weights[legal] @ features
        chances = np.exp(logits - logits.max())
        chances /= chances.sum()
        action = rng.choice(legal, p=chances)
        gradient[legal] += np.outer((legal == action) - chances, features)
        table.step(action)
    return gradient, table.rewards[learner]


def train(games: int) -> np.ndarray:
    table, rng = env("melding-snow"), np.random.default_rng(1)
    table.reset(seed=1)
    seen = table.observe("player_0")
    weights = np.zeros((len(seen["action_mask"]), len(seen["observation"]) + 1))
    lately = 0.0
    for batch in range(1, games // BATCH + 1):
        gradients, rewards = zip(*(play(table, weights, rng) for _ in range(BATCH)), strict=True)
        # Make more likely what was done in the games that went better than the others.
        weights += LEARNING_RATE * np.tensordot(rewards - np.mean(rewards), gradients, axes=1)
        lately += (np.mean(rewards) - lately) / min(batch, 20)
        if batch % 50 == 0:
            print(f"{batch * BATCH} games: it wins {(lately + 1) / 2:.0%} of its pairings")
    return weights


if __name__ == "__main__":
    trained = train(games=int(sys.argv[1]) if sys.argv[1:] else 1000)
    np.save(Path(__file__).with_name("weights.npy"), trained)
