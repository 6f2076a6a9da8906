"""Finds a game's rules by its id."""

from functools import cache
from importlib import import_module

from arena.games.game import Game, NoSuchGame

# By name, so that a bot pays to import only the game it plays. A game's newest rules come last.
_BUILT_IN = {
    "melding-snow": ["arena.games.melding_snow:MeldingSnow"],
}


def game_ids() -> list[str]:
    return list(_BUILT_IN)


@cache
def find_game(game_id: str, rules: int | None = None) -> type[Game]:
    """The game with that id, under the given rules version or else the newest."""
    if game_id not in _BUILT_IN:
        raise NoSuchGame(f"There is no game {game_id!r:.80}. The games: {', '.join(game_ids())}.")
    versions = [_load(name) for name in _BUILT_IN[game_id]]
    for game in reversed(versions):
        if rules in (None, game.rules):
            return game
    raise NoSuchGame(
        f"{versions[-1].title} has no rules version {rules}; the newest here is "
        f"{versions[-1].rules}. A later Snowpit may know it."
    )


def _load(name: str) -> type[Game]:
    module, _, attribute = name.partition(":")
    game: type[Game] = getattr(import_module(module), attribute)
    return game
