"""What a person is asked, and what they click for each move."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.melding_snow import MeldingSnow
from arena.games.melding_snow.words import PILE_NAMES


def prompt(game: MeldingSnow) -> str:
    if game.phase == "gift":
        return "Choose a gift pile."
    if game.phase == "write":
        return "Choose a space in your column for this hand's score."
    return "Choose cards to play, or pass." if "pass" in game.legal() else "Choose cards to play."


def choice(game: MeldingSnow, move: str, names: Sequence[str]) -> Choice:
    match move.split():
        case ["play", *cards]:
            picks = [f"card {card}" for card in cards]
            return Choice(move, f"Play {' '.join(cards)}", picks, confirm=True)
        case ["gift", pile]:
            return Choice(move, f"Take {PILE_NAMES[pile]}", [move])
        case ["write", space]:
            return Choice(move, f"Write in space {space}", [f"space {space}"])
    return Choice(move, "Pass")
