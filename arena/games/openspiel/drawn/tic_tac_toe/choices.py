"""A click on a square marks it."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.openspiel.rules import SpielGame


def prompt(game: SpielGame) -> str:
    return "Choose a square."


def choice(game: SpielGame, move: str, names: Sequence[str]) -> Choice:
    row, column = divmod(int(move), 3)
    return Choice(move, f"Row {row}, column {column}", [f"{column},{row}"])
