"""The arguments and options that the commands that play have in common."""

import re
from itertools import cycle, islice
from typing import Annotated, Literal

import typer

from arena.game_errors import GameError, game_code, watched
from arena.games import Game, NoSuchGame, find_game, game_ids
from arena.games.registry import openspiel_ids
from arena.house import stand_in
from arena.local.bots import Setting
from arena.referee.player import Allowance
from arena.seeds import new_seed
from snowpit.cli.exits import bad, wrong_usage

_USUAL = Allowance()
USUAL_CLOCK = f"{_USUAL.game_ms}+{_USUAL.increment_ms}"


def games_from(incomplete: str) -> list[str]:
    return [game_id for game_id in game_ids() + openspiel_ids() if game_id.startswith(incomplete)]


GameId = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A game's id, such as melding-snow.", autocompletion=games_from
    ),
]
Players = Annotated[
    int | None, typer.Option(metavar="N", help="The table's size; by default the usual one.")
]
Seed = Annotated[
    str | None, typer.Option(metavar="S", help="Any text. The same seed gives the same games.")
]
Variant = Annotated[
    str | None, typer.Option(metavar="V", help="A variant of the rules; by default the first.")
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="N", help="How many cores to use; by default all."),
]
Clock = Annotated[
    str, typer.Option(metavar="GAME_MS+INCREMENT_MS", help="CPU time for a game, and for a turn.")
]
SandboxName = Literal["none", "native", "docker"]


def game_named(game_id: str) -> type[Game]:
    try:
        return find_game(game_id)
    except NoSuchGame as error:
        wrong_usage(error)


def setting_from(
    game: type[Game], players: int, variant: str | None, clock: str, sandbox: str
) -> Setting:
    try:
        with watched(game), game_code("__init__", but=(NoSuchGame,)):
            variant = game(players, variant).variant
        stand_in(game)  # a broken greedy.py is told now, not in the middle of a game
    except NoSuchGame as error:
        wrong_usage(error)
    except GameError as error:
        bad(error)
    return Setting(game.id, variant, _allowance(clock), sandbox)


def table_size(game: type[Game], players: int | None, opponents: list[str]) -> int:
    """The usual one, or a larger one if the opponents need it."""
    return max(game.default_players, len(opponents) + 1) if players is None else players


def seated_in_turn(opponents: list[str], players: int) -> list[str]:
    """For all the seats but one."""
    if len(opponents) >= players:
        wrong_usage(f"A table of {players} has no room for {len(opponents)} opponents. Name fewer.")
    return list(islice(cycle(opponents), players - 1))


def seed_from(typed: str | None) -> str:
    if typed is None:
        return new_seed()
    if not typed.isprintable():
        wrong_usage(f"The seed {typed!r} has a character that cannot be shown. Choose another.")
    return typed


def _allowance(clock: str) -> Allowance:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*\+\s*([0-9]{1,9})\s*", clock)
    if not found or int(found[1]) + int(found[2]) == 0:
        wrong_usage(
            f"{clock!r} is not a clock. Give the milliseconds for a game and for each turn, "
            f"as in --clock {USUAL_CLOCK}."
        )
    return Allowance(game_ms=int(found[1]), increment_ms=int(found[2]))
