"""Build defences first. Finish off the weakest rival, unless you are safely ahead of them."""

from collections.abc import Sequence
from random import Random

from arena.games.snowball_fight import View
from arena.games.snowball_fight.messages import Front
from arena.house import Effort

VERSION = 1
EFFORT = Effort(steps=100, depth=12, per_point=0.1)
PREFERENCE = ("fort", "wall", "double", "single", "pile", "splat", "discard")
SAFE_LEAD = 2


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    card = min((move.split()[0] for move in legal), key=PREFERENCE.index)
    moves = [move for move in legal if move.startswith(card)]
    if card not in ("single", "double", "splat"):
        return moves[-1]

    lives = [_life(front) for front in view["fronts"]]
    targets = [int(move.split()[1]) for move in moves]
    # Ties go at random, or the same seat would always be picked on.
    targets.sort(key=lambda seat: (lives[seat], rng.random()))
    weakest, strongest = targets[0], targets[-1]
    safe = lives[view["seat"]] >= lives[weakest] + SAFE_LEAD
    return f"{card} {strongest if safe else weakest}"


def _life(front: Front) -> int:
    """How many more snowballs this player can take."""
    return 10 - front["hits"] + front["walls"] + 2 * front["forts"] + front["damaged"]
