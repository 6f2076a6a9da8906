"""Our own bots. They run inside the referee, but see only what their seat may see.

`house:greedy` is the greedy.py in a game's folder. If that file is broken these functions raise
BrokenPart: to fall back on `house:random` would move the anchor of the game's ratings.

Old versions are kept, so that an event can finish with the bots that it began with.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from arena import parts
from arena.games import Game
from arena.games.traits import can_sample
from arena.house import master, search
from arena.house.bot import HouseBot
from arena.house.master import EXPERT, MASTER
from arena.house.search import Effort

__all__ = [
    "EXPERT",
    "GREEDY",
    "MASTER",
    "PREFIX",
    "RANDOM",
    "SEARCH",
    "Effort",
    "HouseBot",
    "NoSuchHouseBot",
    "find_house_bot",
    "find_version",
    "house_bots",
    "stand_in",
]

PREFIX = "house:"
GREEDY, SEARCH = "house:greedy", "house:search"


class NoSuchHouseBot(LookupError):
    pass


def _at_random(view: Any, legal: Sequence[str], rng: Random) -> str:
    return rng.choice(legal)


RANDOM = HouseBot("house:random", 1, _at_random, needs_view=False)

# By version. A new one is added, and none is ever taken out.
_RANDOMS = {1: RANDOM}
_SEARCHES = {1: search.Search}


def house_bots(game: type[Game]) -> dict[str, HouseBot]:
    """Weakest first. Which a game has depends on its greedy.py, its `sample` and its master."""
    bots = [RANDOM, _greedy(game), _search(game, search.VERSION, stand_in(game))]
    return {bot.name: bot for bot in [*bots, *master.bots(game)] if bot}


def find_house_bot(game: type[Game], name: str) -> HouseBot:
    bots = house_bots(game)
    if name not in bots:
        raise NoSuchHouseBot(f"{game.title} has no {name}. Its house bots: {', '.join(bots)}.")
    return bots[name]


def find_version(
    game: type[Game], name: str, version: int, guide: HouseBot | None = None
) -> HouseBot:
    """A house bot as it was. The search plays out with `guide`, the stand-in of its day."""
    found = None
    if name == RANDOM.name:
        found = _RANDOMS.get(version)
    elif name == GREEDY:
        found = _greedy(game, _greedy_file(game, version))
    elif name == SEARCH and version in _SEARCHES:
        found = _search(game, version, guide or stand_in(game))
    else:
        found = {(bot.name, bot.version): bot for bot in master.bots(game)}.get((name, version))
    if found is None:
        raise NoSuchHouseBot(f"{game.title} has no version {version} of {name} here.")
    return found


def stand_in(game: type[Game]) -> HouseBot:
    """Who takes the seat of a bot that has faulted. Ratings are anchored to it, too."""
    return _greedy(game) or RANDOM


def _greedy_file(game: type[Game], version: int) -> str:
    newest = _greedy(game)
    if newest and newest.version == version:
        return "greedy"
    old = _greedy(game, file := parts.old_greedy(version))
    if old and old.version != version:
        raise parts.broken(game, f"{file}.py", f"VERSION must be {version}")
    return file


def _greedy(game: type[Game], file: str = "greedy") -> HouseBot | None:
    if (part := parts.module(game, file)) is None:
        return None
    if type(part.VERSION) is not int or part.VERSION < 1:
        raise parts.broken(game, f"{file}.py", "VERSION must be a whole number, from 1")
    if not isinstance(getattr(part, "EFFORT", Effort()), Effort):
        raise parts.broken(game, f"{file}.py", "EFFORT must be an arena.house.Effort")
    return HouseBot(GREEDY, part.VERSION, part.choose)


def _search(game: type[Game], version: int, guide: HouseBot) -> HouseBot | None:
    if not can_sample(game):
        return None
    part = parts.module(game, _greedy_file(game, guide.version)) if guide.name == GREEDY else None
    effort = getattr(part, "EFFORT", Effort())
    return HouseBot(SEARCH, version, _SEARCHES[version](game, guide, effort))
