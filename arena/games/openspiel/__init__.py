"""OpenSpiel's games, through one adapter, where the extra `openspiel` is installed.

    catalog.py     which games are offered, each as a class, and why the others are not
    rules.py       the adapter: one for games with secrets, and one for games with none
    shown.py       what people see of such a game, which needs no OpenSpiel
    parameters.py  a variant, as OpenSpiel's parameters
    drawn/         the folder of each game that has a table to draw; undrawn/ serves the rest

Importing this package imports no OpenSpiel, so the extra costs nothing until it is used.
"""

PREFIX = "openspiel-"
NOT_INSTALLED = 'OpenSpiel is not installed. Install Snowpit with its extra, ".[openspiel]".'


def is_installed() -> bool:
    return _exists("pyspiel")


def id_of(name: str) -> str:
    return PREFIX + name.replace("_", "-")


def name_of(game_id: str) -> str:
    return game_id.removeprefix(PREFIX).replace("-", "_")


def package_of(game_id: str) -> str:
    drawn = f"{__name__}.drawn.{name_of(game_id)}"
    return drawn if name_of(game_id).isidentifier() and _exists(drawn) else f"{__name__}.undrawn"


def _exists(module: str) -> bool:
    from importlib.util import find_spec  # late, since every bot imports this file

    return find_spec(module) is not None
