"""A button for each move, under OpenSpiel's name for it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from arena.choices import Choice

if TYPE_CHECKING:
    from arena.games.openspiel.rules import SpielGame


def prompt(game: "SpielGame") -> str:
    return "Choose a move."


def choice(game: "SpielGame", move: str, names: Sequence[str]) -> Choice:
    return Choice(move, game.labels()[move])
