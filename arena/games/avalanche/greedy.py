"""Play your biggest set: the next player must match it, or hand you the whole avalanche."""

from collections.abc import Sequence
from random import Random

from arena.games.avalanche import View
from arena.games.avalanche.cards import SETS
from arena.house import Effort

VERSION = 1
EFFORT = Effort(steps=150, depth=8, per_point=0.1)


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    plays = [move for move in legal if move != "draw"]
    best = max(plays, key=SETS.__getitem__)
    last = view["last"]
    if last is None or SETS[best].effect_on(SETS["play " + " ".join(last["cards"])]) != "fall":
        return best
    # The avalanche is lost, so give up the card that is least likely to join a set.
    return min(plays, key=lambda move: (view["hand"].count(SETS[move].cards[0]), SETS[move]))
