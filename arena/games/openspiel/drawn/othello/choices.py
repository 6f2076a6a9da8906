"""A click on a square puts a disc there."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.openspiel.rules import SpielGame


def prompt(game: SpielGame) -> str:
    return "Choose a square that traps some of the other side's discs."


def choice(game: SpielGame, move: str, names: Sequence[str]) -> Choice:
    square = game.name_of(move)
    return Choice(move, "Pass") if square == "pass" else Choice(move, square, [square])
