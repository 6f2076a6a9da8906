"""Our own bots. They run inside the referee, but see only what their seat may see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any

from arena.games import Game

PREFIX = "house:"

Policy = Callable[[Any, Sequence[str], Random], str]
"""From a view, the legal moves and the bot's own generator, to a move."""


class NoSuchHouseBot(LookupError):
    pass


@dataclass(frozen=True)
class HouseBot:
    name: str
    version: int
    """Rises whenever its play changes, since a rating belongs to one way of playing."""
    policy: Policy
    needs_view: bool = True


RANDOM = HouseBot("house:random", 1, lambda view, legal, rng: rng.choice(legal), needs_view=False)


def house_bots(game: type[Game]) -> dict[str, HouseBot]:
    bots = [RANDOM, _greedy(game)]
    return {bot.name: bot for bot in bots if bot}


def find_house_bot(game: type[Game], name: str) -> HouseBot:
    bots = house_bots(game)
    if name not in bots:
        raise NoSuchHouseBot(f"{game.title} has no {name}. Its house bots: {', '.join(bots)}.")
    return bots[name]


def stand_in(game: type[Game]) -> HouseBot:
    """Who takes the seat of a bot that has faulted. Ratings are anchored to it, too."""
    return _greedy(game) or RANDOM


def _greedy(game: type[Game]) -> HouseBot | None:
    try:
        module = import_module(f"arena.house.greedy.{game.id.replace('-', '_')}")
    except ModuleNotFoundError:
        return None
    return HouseBot("house:greedy", module.VERSION, module.choose)
