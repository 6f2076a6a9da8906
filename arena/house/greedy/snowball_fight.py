"""Build defences first, and throw at whoever is nearest to going out, to finish above them."""

from collections.abc import Sequence
from random import Random

from arena.games.snowball_fight import View
from arena.games.snowball_fight.messages import Front

VERSION = 1
PREFERENCE = ("fort", "wall", "double", "single", "pile", "splat", "discard")


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    card = min((move.split()[0] for move in legal), key=PREFERENCE.index)
    moves = [move for move in legal if move.startswith(card)]
    if card not in ("single", "double", "splat"):
        return moves[-1]
    # Ties go at random, or the same seat would always be picked on.
    return min(moves, key=lambda move: (_life(view["fronts"][int(move[-1])]), rng.random()))


def _life(front: Front) -> int:
    """How many more snowballs this player can take."""
    return 10 - front["hits"] + front["walls"] + 2 * front["forts"] + front["damaged"]
