"""The visitor's legal moves as things to click, so that the browser need not read a move.

A pick names something that static/viewer/games/ has drawn, such as `card 9`, `seat 2` or
`square b3`.
"""

from collections.abc import Sequence

import msgspec

from arena.games import Game
from arena.games.melding_snow.words import PILE_NAMES
from snowpit.viewer.reel import DRAWN


class Choice(msgspec.Struct):
    move: str
    label: str
    picks: list[str] = []
    """With none, the move has a button."""
    confirm: bool = False
    """Whether the picks come in any order and a button ends them. If not, the last one moves."""
    price: str = ""
    """What it costs, to be shown on its last pick."""


class Question(msgspec.Struct):
    prompt: str
    choices: list[Choice]


_COIN = "1 coin"
_SAYINGS = {
    "keep": "Keep this hand",
    "trade": "Trade",
    "end": "End the trick",
    "continue": "Let it go on",
    "add none": "Take no wild",
    "discard none": "Discard nothing",
    "field none": "No force field",
    "pay": "Pay a coin",
    "refuse": "Refuse, and melt",
}
# By the first word of a legal move. The first that fits is shown.
_PROMPTS = {
    "draw": "Choose cards to start an avalanche, or click the draw pile.",
    "pass": "Choose cards to play, or pass.",
    "play": "Choose cards to play.",
    "gift": "Choose a gift pile.",
    "write": "Choose a space in your column for this hand's score.",
    "keep": "Trade to take up a wild? If others trade too, hands are passed on.",
    "add": "Choose from your wilds what to take into your hand.",
    "end": "Your four of a kind may end the trick.",
    "discard": "Choose a card to discard.",
    "move": "Choose a snowman, then a square to move it to.",
    "melt": "Choose one of your snowmen to melt.",
    "blast": "Blast a snowman on that square, or hold it up for a coin?",
    "pay": "You are held up.",
    "field": "Choose a square for a force field, which costs a coin.",
    **dict.fromkeys(["single", "double", "splat"], "Choose a card, and a target if you throw it."),
    **dict.fromkeys(["wall", "fort", "pile"], "Choose a card to build with."),
}


def question_for(game: Game, names: Sequence[str]) -> Question:
    """What the actor is asked."""
    legal = game.legal()
    if game.id not in DRAWN:
        return Question("Choose a move.", [Choice(move, move) for move in legal])
    verbs = {move.split()[0] for move in legal}
    prompt = next(prompt for verb, prompt in _PROMPTS.items() if verb in verbs)
    return Question(prompt, [_choice(move, game, names) for move in legal])


def _choice(move: str, game: Game, names: Sequence[str]) -> Choice:
    if move in _SAYINGS:
        return Choice(move, _SAYINGS[move])
    label = move[0].upper() + move[1:]
    match move.split():
        case ["play" | "discard", *cards]:
            return Choice(move, label, [f"card {card}" for card in cards], confirm=True)
        case ["add", *wilds]:
            picks = [f"wild {wild}" for wild in wilds]
            return Choice(move, f"Take {' '.join(wilds)}", picks, confirm=True)
        case ["draw"]:
            return Choice(move, "Draw a card", ["pile"])
        case ["gift", pile]:
            return Choice(move, f"Take {PILE_NAMES[pile]}", [move])
        case ["write", space]:
            return Choice(move, f"Write in space {space}", [f"space {space}"])
        case ["single" | "double" | "splat" as card, target]:
            label = f"Throw a {card} at {names[int(target)]}"
            return Choice(move, label, [f"card {card}", f"seat {target}"])
        case ["wall" | "fort" | "pile"]:
            return Choice(move, f"Build a {move}", [f"card {move}"], confirm=True)
        case ["move", square, size, to]:
            price = _fare(move, game)
            label = f"Move the size {size} on {square} to {to}{price and ', for '}{price}"
            picks = [f"snowman {square} {game.actor} {size}", f"square {to}"]
            return Choice(move, label, picks, price=price)
        case ["melt", square, size]:
            label = f"Melt the size {size} on {square}"
            return Choice(move, label, [f"snowman {square} {game.actor} {size}"], confirm=True)
        case ["blast" | "holdup" as attack, owner, size]:
            verb = "Blast" if attack == "blast" else "Hold up"
            return Choice(move, f"{verb} {names[int(owner)]}'s size {size}")
        case ["field", square]:
            return Choice(move, f"Force field on {square}", [f"square {square}"], price=_COIN)
    return Choice(move, label)


def _fare(move: str, game: Game) -> str:
    trial = game.copy()
    trial.apply(move)
    return _COIN if trial.log[len(game.log)]["paid"] else ""
