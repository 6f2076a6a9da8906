"""Which of OpenSpiel's games are offered, each as a class, and why the others are not."""

from functools import cache
from typing import Any

import pyspiel

from arena.games.game import NoSuchGame
from arena.games.openspiel import id_of, name_of
from arena.games.openspiel.parameters import PLAYERS, settable
from arena.games.openspiel.rules import (
    OpenSpielGame,
    SecretSpielGame,
    SpielGame,
    hides_things,
    is_recordable,
)

LARGEST_TABLE = 6

FLAWED = {
    "kriegspiel": "its numbers for a seat give away some of the other's secrets",
    "lewis_signaling": "it is cooperative: its players always tie",
    "pathfinding": "its usual grid is for one player",
    "trade_comm": "it is cooperative: its players always tie",
}
"""What `python -m benchmarks.openspiel` finds wrong with a game that would otherwise do."""

_TABLES = {"chinese_checkers": range(2, 5), "snake": range(2, 3)}
"""Where OpenSpiel declares sizes that it cannot play."""

_TITLES = {"einstein_wurfelt_nicht": "EinStein würfelt nicht", "tic_tac_toe": "Tic-tac-toe"}


def offered() -> list[str]:
    return [id_of(name) for name, kind in _kinds().items() if not _objection(kind)]


def left_out() -> dict[str, str]:
    """By id, with the reason."""
    return {id_of(name): why for name, kind in _kinds().items() if (why := _objection(kind))}


@cache
def game_class(game_id: str) -> type[SpielGame]:
    kind = _kinds().get(name_of(game_id))
    if kind is None or id_of(kind.short_name) != game_id:
        raise NoSuchGame(f"OpenSpiel has no game {game_id!r:.80}. `snowpit games` lists them.")
    if why := _objection(kind):
        raise NoSuchGame(f"{game_id} is left out: {why}.")
    return class_for(kind)


def class_for(kind: Any) -> type[SpielGame]:
    name, defaults = kind.short_name, kind.parameter_specification
    usual = defaults.get(PLAYERS, 0) if defaults.get(PLAYERS, 0) > 0 else kind.min_num_players
    sizes = range(usual, usual + 1)
    if PLAYERS in defaults:
        sizes = range(max(2, kind.min_num_players), min(LARGEST_TABLE, kind.max_num_players) + 1)
    facts = {
        "id": id_of(name),
        "title": _TITLES.get(name, kind.long_name),
        "table_sizes": _TABLES.get(name, sizes),
        "default_players": max(2, usual),
        "luckless": kind.chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC,
        "kind": kind,
        "defaults": settable(defaults),
        "__module__": __name__,
    }
    return type(name, (SecretSpielGame if hides_things(kind) else OpenSpielGame,), facts)


@cache
def _kinds() -> dict[str, Any]:
    return {kind.short_name: kind for kind in pyspiel.registered_games()}


def _objection(kind: Any) -> str | None:
    if not kind.default_loadable:
        return "it is made from another game, or from a file"
    if kind.dynamics == pyspiel.GameType.Dynamics.MEAN_FIELD:
        return "it is played by a crowd, and has no seats"
    if kind.max_num_players < 2:
        return "it is for one player"
    if kind.utility == pyspiel.GameType.Utility.IDENTICAL:
        return "it is cooperative"
    if not is_recordable(kind):
        return "it keeps its chance to itself, so no replay could record it"
    return FLAWED.get(kind.short_name)
