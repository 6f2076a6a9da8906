"""What a person is asked, and what they click for each move."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.snowman_meltdown import SnowmanMeltdown

_COIN = "1 coin"
_PROMPTS = {
    "move": "Choose a snowman, then a square to move it to.",
    "attack": "Blast a snowman on that square, or hold it up for a coin?",
    "answer": "You are held up.",
    "field": "Choose a square for a force field, which costs a coin.",
}
_BUTTONS = {"field none": "No force field", "pay": "Pay a coin", "refuse": "Refuse, and melt"}


def prompt(game: SnowmanMeltdown) -> str:
    if all(move.startswith("melt") for move in game.legal()):
        return "Choose one of your snowmen to melt."
    return _PROMPTS[game.phase]


def choice(game: SnowmanMeltdown, move: str, names: Sequence[str]) -> Choice:
    match move.split():
        case ["move", square, size, to]:
            price = _fare(game, move)
            label = f"Move the size {size} on {square} to {to}{price and ', for '}{price}"
            picks = [f"snowman {square} {game.actor} {size}", f"square {to}"]
            return Choice(move, label, picks, price=price)
        case ["melt", square, size]:
            label = f"Melt the size {size} on {square}"
            return Choice(move, label, [f"snowman {square} {game.actor} {size}"], confirm=True)
        case ["blast" | "holdup" as attack, owner, size]:
            verb = "Blast" if attack == "blast" else "Hold up"
            return Choice(move, f"{verb} {names[int(owner)]}'s size {size}")
        case ["field", square] if square != "none":
            return Choice(move, f"Force field on {square}", [f"square {square}"], price=_COIN)
    return Choice(move, _BUTTONS[move])


def _fare(game: SnowmanMeltdown, move: str) -> str:
    trial = game.copy()
    trial.apply(move)
    return _COIN if trial.log[len(game.log)]["paid"] else ""
