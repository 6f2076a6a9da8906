"""A click on a column drops a disc into it."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.openspiel.rules import SpielGame


def prompt(game: SpielGame) -> str:
    return "Choose a column."


def choice(game: SpielGame, move: str, names: Sequence[str]) -> Choice:
    return Choice(move, f"Column {move}", [move])
