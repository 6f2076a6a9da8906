"""Our own bots. They run inside the referee, but see only what their seat may see.

`house:greedy` is the greedy.py in a game's folder. If that file is broken these functions raise
BrokenPart: to fall back on `house:random` would move the anchor of the game's ratings.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from arena import parts
from arena.games import Game
from arena.house import search
from arena.house.bot import HouseBot
from arena.house.search import Effort

__all__ = [
    "PREFIX",
    "RANDOM",
    "Effort",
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
    """Weakest first. A game with no greedy.py has no `house:greedy`."""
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
    if (part := parts.module(game, "greedy")) is None:
        return None
    if type(part.VERSION) is not int or part.VERSION < 1:
        raise parts.broken(game, "greedy.py", "VERSION must be a whole number, from 1")
    if not isinstance(getattr(part, "EFFORT", Effort()), Effort):
        raise parts.broken(game, "greedy.py", "EFFORT must be an arena.house.Effort")
    return HouseBot("house:greedy", part.VERSION, part.choose)


def _search(game: type[Game]) -> HouseBot:
    effort = getattr(parts.module(game, "greedy"), "EFFORT", Effort())
    return HouseBot("house:search", search.VERSION, search.Search(game, stand_in(game), effort))
