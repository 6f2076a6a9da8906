"""`house:expert` and `house:master`: a game's master.cpp, on a small budget and on a large one.

setup.py compiles each as `_master`, in its game's folder. master.toml has the version and budgets.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

import msgspec

from arena import parts
from arena.games import Game
from arena.house.bot import HouseBot

EXPERT, MASTER = "house:expert", "house:master"


class Weighing(NamedTuple):
    """A move beside the best, in the share of its pairings that the seat can expect to win."""

    best: str
    after_best: float
    after_played: float
    error: float
    """The standard error of their difference."""


class Settings(msgspec.Struct):
    """Its version, and the steps that each may take for a move."""

    version: int
    expert: int
    master: int
    review: int


@dataclass(frozen=True)
class Thinker:
    game: type[Game]
    steps: int

    def __call__(self, view: Any, legal: Sequence[str], rng: Random) -> str:
        seed = rng.getrandbits(64)
        move: str = _compiled(self.game).choose(msgspec.json.encode(view), seed, self.steps)
        return move


def is_written(game: type[Game]) -> bool:
    return parts.path(game, parts.MASTER_SOURCE) is not None


def is_built(game: type[Game]) -> bool:
    try:
        return is_written(game) and parts.module(game, parts.MASTER) is not None
    except parts.BrokenPart:  # such as one built for another system's C++ library
        return False


def version(game: type[Game]) -> int:
    return settings(game).version


def bots(game: type[Game]) -> list[HouseBot]:
    """The expert and the master, or neither."""
    if not is_built(game):
        return []
    own = settings(game)
    budgets = {EXPERT: own.expert, MASTER: own.master}
    return [HouseBot(name, own.version, Thinker(game, steps)) for name, steps in budgets.items()]


def weigh(game: type[Game], view: Any, played: str, seed: int, effort: float = 1) -> Weighing:
    steps = round(effort * settings(game).review)
    return Weighing(*_compiled(game).weigh(msgspec.json.encode(view), played, seed, steps))


@cache
def settings(game: type[Game]) -> Settings:
    if (file := parts.path(game, parts.MASTER_SETTINGS)) is None:
        raise parts.broken(game, parts.MASTER_SETTINGS, "it is missing")
    return msgspec.toml.decode(file.read_bytes(), type=Settings)


def _compiled(game: type[Game]) -> ModuleType:
    if (module := parts.module(game, parts.MASTER)) is None:
        raise parts.broken(game, parts.MASTER_SOURCE, "it has not been compiled")
    return module
