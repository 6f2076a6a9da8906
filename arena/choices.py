"""A person's legal moves as things to click, so that the browser need not read a move.

A game's choices.py words the prompt and each move. A pick names something on its table,
such as `card 9`, `seat 2` or `b3`: a `pick` or a cell in table.py, or a `data-pick` in a drawing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from arena import parts
from arena.games import Game
from arena.table.describing import picks_on, table_of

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
    """What the actor is asked. Raises BrokenPart if the game's choices.py or table.py fails."""
    if (part := parts.module(type(game), "choices")) is None:
        table = table_of(game, game.actor, names)
        return _question_on(picks_on(table), game) if table else plain_question(game)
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


def _question_on(table: set[str], game: Game) -> Question:
    """A move is clicked if it is a pick, as `b3`, or if each of its words is one, as `b3 c4`."""
    spelled = {move: (move,) if move in table else tuple(move.split(" ")) for move in game.legal()}
    clicks = {move: picks for move, picks in spelled.items() if table.issuperset(picks)}
    # The last click of a move must not make it while a longer one begins in the same way.
    beginnings = {picks[:end] for picks in clicks.values() for end in range(1, len(picks))}
    choices = [
        Choice(move, move, clicks.get(move, ()), confirm=clicks.get(move) in beginnings)
        for move in game.legal()
    ]
    return Question("Choose a move.", choices)


def plain_question(game: Game) -> Question:
    """A button for each move."""
    return Question("Choose a move.", [Choice(move, move) for move in game.legal()])
