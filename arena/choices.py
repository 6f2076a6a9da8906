"""A person's legal moves as things to click, so that the browser need not read a move.

A game's choices.py words the prompt and each move. A pick names something that its drawing has
marked with `data-pick`, such as `card 9`, `seat 2` or `square b3`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from arena import parts
from arena.games import Game

__all__ = ["Choice"]


@dataclass(frozen=True)
class Choice:
    move: str
    label: str
    picks: Sequence[str] = ()
    """With none, the move has a button."""
    confirm: bool = False
    """Whether the picks come in any order and a button ends them. If not, the last one moves."""
    price: str = ""
    """What it costs, to be shown on its last pick."""


@dataclass(frozen=True)
class Question:
    prompt: str
    choices: list[Choice]


def question_for(game: Game, names: Sequence[str]) -> Question:
    """What the actor is asked. Raises BrokenPart if the game's choices.py fails."""
    if (part := parts.module(type(game), "choices")) is None:
        return plain_question(game)
    try:
        return Question(
            msgspec.convert(part.prompt(game), str),
            [_checked(part.choice(game, move, names), move) for move in game.legal()],
        )
    except Exception as error:
        problem = f"it raised {type(error).__name__}: {error}"
        raise parts.broken(type(game), "choices.py", problem) from error


def _checked(choice: object, move: str) -> Choice:
    if not isinstance(choice, Choice) or choice.move != move:
        raise TypeError(f"`choice` must give a Choice for {move!r}, and gave {choice!r}")
    return msgspec.convert(vars(choice), Choice)


def plain_question(game: Game) -> Question:
    """A button for each move."""
    return Question("Choose a move.", [Choice(move, move) for move in game.legal()])
