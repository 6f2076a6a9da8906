"""Our own bots. They run inside the referee, but see only what their seat may see."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from arena.games import Game
from arena.house import search
from arena.house.bot import HouseBot

__all__ = [
    "PREFIX",
    "RANDOM",
    "HouseBot",
    "NoSuchHouseBot",
    "find_house_bot",
    "house_bots",
    "stand_in",
]

PREFIX = "house:"


class NoSuchHouseBot(LookupError):
    pass


def _at_random(view: Any, legal: Sequence[str], rng: Random) -> str:
    return rng.choice(legal)


RANDOM = HouseBot("house:random", 1, _at_random, needs_view=False)


def house_bots(game: type[Game]) -> dict[str, HouseBot]:
    """Weakest first. An organiser's own game has no `house:greedy`."""
    bots = [RANDOM, _greedy(game), _search(game)]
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
    name = f"arena.house.greedy.{game.id.replace('-', '_')}"
    if find_spec(name) is None:
        return None
    module = import_module(name)
    return HouseBot("house:greedy", module.VERSION, module.choose)


def _search(game: type[Game]) -> HouseBot:
    effort = search.EFFORTS.get(game.id, search.Effort())
    return HouseBot("house:search", search.VERSION, search.Search(game, stand_in(game), effort))
