"""What a person is asked, and what they click for each move."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.avalanche import Avalanche


def prompt(game: Avalanche) -> str:
    if "draw" in game.legal():
        return "Choose cards to start an avalanche, or click the draw pile."
    return "Choose cards to play."


def choice(game: Avalanche, move: str, names: Sequence[str]) -> Choice:
    if move == "draw":
        return Choice(move, "Draw a card", ["pile"])
    _, *cards = move.split()
    picks = [f"card {card}" for card in cards]
    return Choice(move, f"Play {' '.join(cards)}", picks, confirm=True)
