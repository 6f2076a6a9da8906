"""What a person is asked, and what they click for each move."""

from collections.abc import Sequence

from arena.choices import Choice

from . import PRIZES, Icicles


def prompt(game: Icicles) -> str:
    return f"Choose a card. The highest wins the icicle worth {PRIZES[game.round]}."


def choice(game: Icicles, move: str, names: Sequence[str]) -> Choice:
    card = move.removeprefix("play ")
    return Choice(move, f"Play the {card}", [f"card {card}"], confirm=True)
