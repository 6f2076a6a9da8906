"""Finds a game's rules, and its folder, by its id."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from arena.games import openspiel
from arena.games.game import Game, NoSuchGame

if TYPE_CHECKING:
    from arena.games.plugins import Plugins

# By name, so that a bot pays to import only the game it plays. A game's newest rules come last.
BUILT_IN = {
    "melding-snow": ["arena.games.melding_snow:MeldingSnow"],
    "must-not-follow": ["arena.games.must_not_follow:MustNotFollow"],
    "avalanche": ["arena.games.avalanche:Avalanche"],
    "snowball-fight": ["arena.games.snowball_fight:SnowballFight"],
    "snowman-meltdown": ["arena.games.snowman_meltdown:SnowmanMeltdown"],
}


def game_ids() -> list[str]:
    """Our games, then those of installed packages. OpenSpiel's are listed apart."""
    return [*BUILT_IN, *_plugins().games]


def openspiel_ids() -> list[str]:
    """Empty without the extra."""
    if not openspiel.is_installed():
        return []
    from arena.games.openspiel.catalog import offered

    return [game_id for game_id in offered() if is_openspiel(game_id)]


def is_openspiel(game_id: str) -> bool:
    """An installed package may have had such an id first."""
    return game_id.startswith(openspiel.PREFIX) and game_id not in _plugins().games


def add_on_for(game_id: str) -> str | None:
    """What a machine needs beside Snowpit to play it. All of OpenSpiel's games come as one."""
    if game_id in BUILT_IN:
        return None
    return openspiel.PREFIX if is_openspiel(game_id) else game_id


def add_ons() -> list[str]:
    """Those that this machine has."""
    return [*_plugins().games, *([openspiel.PREFIX] if openspiel.is_installed() else [])]


@cache
def find_game(game_id: str, rules: int | None = None) -> type[Game]:
    """The game with that id, under the given rules version or else the newest."""
    versions = _versions(game_id)
    for game in reversed(versions):
        if rules in (None, game.rules):
            return game
    raise NoSuchGame(
        f"{versions[-1].title} has no rules version {rules}; the newest here is "
        f"{versions[-1].rules}. A later Snowpit may know it."
    )


def package_of(game_id: str) -> str | None:
    """The package that is the game's folder. An installed game has one only if it names one."""
    if game_id in BUILT_IN:
        return BUILT_IN[game_id][-1].partition(":")[0]
    if is_openspiel(game_id):
        return openspiel.package_of(game_id)
    return _plugins().packages.get(game_id)


def _versions(game_id: str) -> list[type[Game]]:
    if game_id in BUILT_IN:
        return [_load(name) for name in BUILT_IN[game_id]]
    if is_openspiel(game_id):
        if not openspiel.is_installed():
            raise NoSuchGame(f"There is no game {game_id!r:.80}. {openspiel.NOT_INSTALLED}")
        from arena.games.openspiel.catalog import game_class

        return [game_class(game_id)]
    plugins = _plugins()
    if game_id in plugins.games:
        return plugins.games[game_id]
    unknown = f"There is no game {game_id!r:.80}. The games: {', '.join(game_ids())}."
    raise NoSuchGame(plugins.problems.get(game_id, unknown))


def _load(name: str) -> type[Game]:
    module, _, attribute = name.partition(":")
    game: type[Game] = getattr(import_module(module), attribute)
    return game


@cache
def _plugins() -> "Plugins":
    # Imported late: reading packages' metadata takes longer than a whole game.
    from arena.games.plugins import load_plugins

    return load_plugins(taken=BUILT_IN)
