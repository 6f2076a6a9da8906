"""Finds the first step at which a port parts from the referee."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import msgspec

from arena.games import OVER, Game
from arena.ports.process import Answer, NoAnswer, RunningPort
from arena.ports.walks import Question, tables, walk


@dataclass(frozen=True)
class Parting:
    number: int
    """Of the game, from 1."""
    question: Question
    before: Game | None
    """The position before the step, if the question was about a step."""
    right: Answer
    given: Answer | None
    differences: list[str]
    log: str
    lines: list[bytes]
    """All that the port was sent in this game."""


@dataclass
class Report:
    games: int = 0
    steps: int = 0
    views: int = 0
    """How many it made a position from. A port may leave that out."""
    parting: Parting | None = None


def check_port(
    rules: type[Game],
    port: RunningPort,
    games: int,
    seed: str,
    after_each: Callable[[], None] = lambda: None,
) -> Report:
    report, asked = Report(), 0
    for players, variant in tables(rules, games):
        report.games += 1
        lines: list[bytes] = []
        for question in walk(rules(players, variant), Random(f"{seed}/{report.games}")):
            asked += 1
            lines.append(msgspec.json.encode({**question.message, "id": asked}) + b"\n")
            of_a_view = "view" in question.message
            right, given = _right_answer(question.game), None
            try:
                given = port.ask(lines[-1], asked)
                if of_a_view and given == Answer():
                    continue
                differences = _differences(right, given)
            except NoAnswer as error:
                differences = [str(error)]
            if differences:
                before = None if of_a_view else _before(question, f"{seed}/{report.games}")
                log = port.log.text()
                found = (question, before, right, given, differences, log, lines)
                report.parting = Parting(report.games, *found)
                return report
            report.views += of_a_view
            report.steps += not of_a_view and question.step is not None
        after_each()
    return report


def _right_answer(game: Game) -> Answer:
    """Only as much as a port must give in this position."""
    legal = list(game.legal()) if game.actor >= 0 else None
    ranks = game.ranks() if game.actor == OVER else None
    return Answer(game.actor, legal, list(game.scores()), ranks)


def _differences(right: Answer, given: Answer) -> list[str]:
    found = []
    for name, value in msgspec.structs.asdict(right).items():
        theirs = getattr(given, name)
        if value is None or theirs == value:
            continue
        if theirs is None:
            found.append(f"It gives no `{name}`.")
        elif name == "legal":
            found += _differences_in_moves(Counter(value), Counter(theirs))
        else:
            found.append(f"Its `{name}` should be {value}.")
    return found


def _differences_in_moves(right: Counter[str], given: Counter[str]) -> list[str]:
    kinds = {
        "It lacks these moves": list(right - given),
        "These moves of its are not legal": [move for move in given if move not in right],
        "It lists these moves more than once": [move for move in given - right if move in right],
    }
    return [f"{kind}: {', '.join(map(repr, moves))}." for kind, moves in kinds.items() if moves]


def _before(question: Question, seed: str) -> Game | None:
    """Playing the game again costs less than a copy at every step."""
    if not question.step:
        return None
    game = type(question.game)(question.game.players, question.game.variant)
    return next(each.game for each in walk(game, Random(seed)) if each.step == question.step - 1)
