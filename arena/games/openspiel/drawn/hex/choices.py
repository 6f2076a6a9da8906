"""A click on a cell puts a stone there."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.openspiel.rules import SpielGame


def prompt(game: SpielGame) -> str:
    goal = "left edge to the right" if game.actor else "top edge to the bottom"
    return f"Choose a cell. Join the {goal}."


def choice(game: SpielGame, move: str, names: Sequence[str]) -> Choice:
    cell = game.name_of(move)
    return Choice(move, "Swap") if cell == "swap" else Choice(move, cell, [cell])
