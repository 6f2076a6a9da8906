"""What a person is asked, and what they click for each move."""

from collections.abc import Sequence

from arena.choices import Choice
from arena.games.snowball_fight import SnowballFight


def prompt(game: SnowballFight) -> str:
    verbs = {move.split()[0] for move in game.legal()}
    if "discard" in verbs:
        return "Choose a card to discard."
    if verbs & {"single", "double", "splat"}:
        return "Choose a card, and a target if you throw it."
    return "Choose a card to build with."


def choice(game: SnowballFight, move: str, names: Sequence[str]) -> Choice:
    match move.split():
        case ["discard", card]:
            return Choice(move, f"Discard {card}", [f"card {card}"], confirm=True)
        case [card, target]:
            label = f"Throw a {card} at {names[int(target)]}"
            return Choice(move, label, [f"card {card}", f"seat {target}"])
    return Choice(move, f"Build a {move}", [f"card {move}"], confirm=True)
