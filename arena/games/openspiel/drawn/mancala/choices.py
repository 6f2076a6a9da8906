"""A click on a pit sows its seeds."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.openspiel.rules import SpielGame


def prompt(game: SpielGame) -> str:
    return "Choose a pit to sow. Your store is on the right."


def choice(game: SpielGame, move: str, names: Sequence[str]) -> Choice:
    return Choice(move, f"Sow pit {move}", [f"pit {move}"])
