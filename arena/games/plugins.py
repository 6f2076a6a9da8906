"""Organisers' own games, which installed packages register as entry points."""

import inspect
import re
import warnings
from collections.abc import Container
from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple

from arena.games.game import Game

GROUP = "snowpit.games"
PARTS_GROUP = "snowpit.parts"


class Plugins(NamedTuple):
    games: dict[str, list[type[Game]]]
    """By id, the newest rules last."""
    packages: dict[str, str]
    """By id, the package that holds a game's optional parts, if it names one."""
    problems: dict[str, str]
    """By id, why a game was left out."""


class BrokenPlugin(Exception):
    pass


def load_plugins(taken: Container[str]) -> Plugins:
    """Load them all. One that is broken earns a warning, and is left out."""
    plugins = Plugins({}, {}, {})
    points = entry_points(group=GROUP)
    for game_id in sorted(points.names):
        claims = list(points.select(name=game_id))
        try:
            if game_id in taken:
                raise BrokenPlugin("a built-in game has that id; choose another")
            if len(claims) > 1:
                raise BrokenPlugin("only one package may use an id; uninstall the others")
            plugins.games[game_id] = _load(claims[0])
            if package := parts_package(claims[0]):
                plugins.packages[game_id] = package
        except BrokenPlugin as error:
            packages = " and ".join(sorted(claim.dist.name for claim in claims if claim.dist))
            plugins.problems[game_id] = (
                f"The game {game_id!r} from {packages} is left out: {error}."
            )
            warnings.warn(plugins.problems[game_id], stacklevel=1)
    return plugins


def parts_package(game: EntryPoint) -> str | None:
    """The package that the game's own distribution names for its parts."""
    points = game.dist.entry_points.select(group=PARTS_GROUP, name=game.name) if game.dist else ()
    return next((point.value.partition(":")[0].strip() for point in points), None)


def _load(point: EntryPoint) -> list[type[Game]]:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", point.name):
        raise BrokenPlugin("an id is lower-case letters and digits, joined by hyphens")
    try:
        loaded = point.load()
    except (Exception, SystemExit) as error:
        raise BrokenPlugin(f"importing {point.value} raised {error!r}") from error
    versions = loaded if isinstance(loaded, list | tuple) and loaded else [loaded]
    return sorted((_checked(game, point) for game in versions), key=lambda game: game.rules)


def _checked(game: object, point: EntryPoint) -> type[Game]:
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise BrokenPlugin(f"{point.value} is not a subclass of arena.games.Game")
    wanted = ("id", "title", "table_sizes", "default_players")
    missing = [name for name in wanted if not hasattr(game, name)]
    if inspect.isabstract(game) or missing:
        missing += sorted(game.__abstractmethods__)
        raise BrokenPlugin(f"{point.value} does not define {', '.join(missing)}")
    if game.id != point.name:
        raise BrokenPlugin(f"its class has the id {game.id!r}, and the two must agree")
    if not isinstance(game.table_sizes, range) or game.default_players not in game.table_sizes:
        raise BrokenPlugin("table_sizes must be a range that holds default_players")
    return game
