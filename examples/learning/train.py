"""Trains the policy against house:greedy, by PPO, on two cores and with numpy alone.

    python train.py [GAMES]

It saves the weights beside bot.py, and the folder is then a bot.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"  # the products are small, and the cores are for games

import sys
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from policy import GAME, PLAYERS, Weights, forward

from arena.learning import gym_env

GAMES, GAMES_A_BATCH, WORKERS = 10_000, 100, 2
HIDDEN, LEARNING_RATE, EPOCHS, ROWS_A_STEP = 128, 0.002, 3, 512
CLIP, TRACE, ENTROPY = 0.2, 0.85, 0.01


def chances(logits: np.ndarray, masks: np.ndarray) -> np.ndarray:
    logits = np.where(masks, logits, -np.inf)
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def play(weights: Weights, seed: int) -> tuple[list[tuple], list[float]]:
    """A worker's share of a batch: a row for each decision, and each game's reward."""
    table, rng, rows, rewards = gym_env(GAME, players=PLAYERS), np.random.default_rng(seed), [], []
    for game in range(GAMES_A_BATCH // WORKERS):
        (seen, _), over, turns = table.reset(seed=None if game else seed), False, []
        while not over:
            _, logits, value = forward(weights, seen)
            odds = chances(logits, mask := table.action_masks())
            action = np.argmax(odds / rng.exponential(size=len(odds)))
            turns.append((seen, mask, action, odds[action], value))
            seen, reward, over, _, _ = table.step(action)
        rewards.append(target := reward)
        # A move is judged mostly by the value of what came soon after it.
        for *turn, value in reversed(turns):
            rows.append((*turn, target - value, target))
            target = TRACE * target + (1 - TRACE) * value
    return rows, rewards


def gradient(weights: Weights, *columns: np.ndarray) -> Weights:
    """Towards the moves that went better than expected, and towards truer values."""
    seen, masks, actions, chances_then, gains, targets = columns
    hidden, logits, values = forward(weights, seen)
    odds, taken = chances(logits, masks), (np.arange(len(seen)), actions)
    ratios, gains = odds[taken] / chances_then, (gains - gains.mean()) / gains.std()
    pull = gains * ratios * ((ratios - 1) * np.sign(gains) < CLIP)
    logs = np.log(odds + 1e-9)
    to_logits = -odds * (pull[:, None] + ENTROPY * (logs - (odds * logs).sum(1, keepdims=True)))
    to_logits[taken] += pull
    to_out = np.column_stack([to_logits, targets - values]).astype(np.float32) / len(seen)
    to_hidden = to_out @ weights["out"].T * (hidden > 0)
    slopes = seen.T @ to_hidden, to_hidden.sum(0), hidden.T @ to_out, to_out.sum(0)
    return dict(zip(weights, slopes, strict=True))


def first_weights(rng: np.random.Generator) -> Weights:
    table = gym_env(GAME, players=PLAYERS)
    (features,), outputs = table.observation_space.shape, table.action_space.n + 1
    weights = {
        "in": rng.normal(0, (2 / features) ** 0.5, (features, HIDDEN)),
        "in_bias": np.zeros(HIDDEN),
        "out": np.zeros((HIDDEN, outputs)),
        "out_bias": np.zeros(outputs),
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def train(games: int) -> Weights:
    rng, batches, lately = np.random.default_rng(1), games // GAMES_A_BATCH, []
    weights, sizes = first_weights(rng), {}
    with Pool(WORKERS) as pool:
        for batch in range(batches):
            shares = pool.starmap(play, [(weights, batch * WORKERS + n) for n in range(WORKERS)])
            rows = [row for share, _ in shares for row in share]
            columns = [np.array(column) for column in zip(*rows, strict=True)]
            order = np.concatenate([rng.permutation(len(rows)) for _ in range(EPOCHS)])
            for some in np.array_split(order, len(order) // ROWS_A_STEP):
                for name, slope in gradient(weights, *(each[some] for each in columns)).items():
                    # RMSProp: each weight's step is scaled by how large its slopes have been.
                    sizes[name] = 0.99 * sizes.get(name, slope**2) + 0.01 * slope**2
                    rate = LEARNING_RATE * (1 - batch / batches)
                    weights[name] += rate * slope / (np.sqrt(sizes[name]) + 1e-5)
            lately += [reward for _, rewards in shares for reward in rewards]
            if len(lately) >= 2000:
                won, lately = (np.mean(lately) + 1) / 2, []
                print(f"{(batch + 1) * GAMES_A_BATCH:,} games: it wins {won:.0%} of its pairings")
    return weights


if __name__ == "__main__":
    trained = train(int(sys.argv[1]) if sys.argv[1:] else GAMES)
    np.savez(Path(__file__).with_name("weights.npz"), **trained)
