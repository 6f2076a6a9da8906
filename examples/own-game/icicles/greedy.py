"""The prize doubles each round, so spend your lowest card and save the high ones."""

from collections.abc import Sequence
from random import Random

from arena.games import Json
from arena.house import Effort

VERSION = 1
EFFORT = Effort(steps=200)


def choose(view: Json, legal: Sequence[str], rng: Random) -> str:
    return f"play {min(view['hand'], key=int)}"
