"""A click on a pawn, and one on where it goes."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.openspiel.rules import SpielGame


def prompt(game: SpielGame) -> str:
    return "Choose a pawn, and then where it goes."


def choice(game: SpielGame, move: str, names: Sequence[str]) -> Choice:
    name = game.name_of(move)
    start, end = _square(name[:2]), _square(name[2:4])
    return Choice(move, f"{start} {'takes' if name.endswith('*') else 'to'} {end}", [start, end])


def _square(name: str) -> str:
    """OpenSpiel gives a row one character, so that after 9 come `:` and `;`."""
    return f"{name[0]}{ord(name[1]) - ord('0')}"
