"""Draw until you hold a big set, then play it: the next player must beat it or hand you the lot."""

from collections.abc import Sequence
from random import Random

from arena.games.avalanche import View
from arena.games.avalanche.cards import SETS

VERSION = 1
WORTH_STARTING = 3


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    plays = [move for move in legal if move != "draw"]
    best = max(plays, key=SETS.__getitem__)
    if view["last"] is None:
        return "draw" if "draw" in legal and SETS[best].size < WORTH_STARTING else best

    previous = SETS[" ".join(["play", *view["last"]["cards"]])]
    if SETS[best].effect_on(previous) != "fall":
        return best
    # The avalanche is lost, so give up the card that is least likely to join a set.
    return min(plays, key=lambda move: (view["hand"].count(SETS[move].cards[0]), SETS[move]))
