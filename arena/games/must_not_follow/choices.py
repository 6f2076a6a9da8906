"""What a person is asked, and what they click for each move."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.must_not_follow import MustNotFollow

_PROMPTS = {
    "declare": "Trade to take up a wild? If others trade too, hands are passed on.",
    "add": "Choose from your wilds what to take into your hand.",
    "play": "Choose cards to play.",
    "close": "Your four of a kind may end the trick.",
    "discard": "Choose a card to discard.",
}
_BUTTONS = {
    "pass": "Pass",
    "keep": "Keep this hand",
    "trade": "Trade",
    "end": "End the trick",
    "continue": "Let it go on",
    "add none": "Take no wild",
    "discard none": "Discard nothing",
}


def prompt(game: MustNotFollow) -> str:
    return "Choose cards to play, or pass." if "pass" in game.legal() else _PROMPTS[game.phase]


def choice(game: MustNotFollow, move: str, names: Sequence[str]) -> Choice:
    if move in _BUTTONS:
        return Choice(move, _BUTTONS[move])
    verb, *cards = move.split()
    deed, kind = ("Take", "wild") if verb == "add" else (verb.capitalize(), "card")
    picks = [f"{kind} {card}" for card in cards]
    return Choice(move, f"{deed} {' '.join(cards)}", picks, confirm=True)
