"""When a game's own code fails. That voids the match, and is never a bot's fault.

Whoever calls a game's code turns its exceptions into a `Breakdown`. Further out, `watched` knows
the game, the step and the seed, and makes of it a `GameError`, whose message is the whole account.
"""

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import contextmanager, nullcontext
from traceback import walk_tb
from typing import Any

from arena.games import CHANCE, Game
from arena.games.registry import BUILT_IN, package_of
from arena.watchdog import Stuck, watching

MOST_STEPS = 20_000

FAILURES = (Exception, SystemExit, Stuck)


class GameError(Exception):
    """The account gives away the seed, and `place`, the file and line, does not."""

    def __init__(self, account: str, place: str) -> None:
        super().__init__(account, place)
        self.account, self.place = account, place

    def __str__(self) -> str:
        return self.account


class Breakdown(BaseException):
    """Raised from the game's exception, or with a `problem` if it raised none.

    `suspect` is a function or a method's name, to point at if the traceback has none of the game's.
    It is no Exception, so that it passes through `except FAILURES`.
    """

    def __init__(self, suspect: str | Callable[..., Any], problem: str = "") -> None:
        super().__init__(problem)
        self.suspect, self.problem = suspect, problem


@contextmanager
def game_code(suspect: str, but: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    """Any exception within is the game's. What runs at every step spells this out, for speed."""
    try:
        yield
    except FAILURES as error:
        if isinstance(error, (GameError, *but)):
            raise
        raise Breakdown(suspect) from error


@contextmanager
def watched(rules: type[Game], steps: Sized | None = None, which: str = "") -> Iterator[None]:
    """`steps` grows as the game is played. `which` names that game, with its seed."""
    try:
        try:
            with nullcontext() if is_built_in(rules) else watching():
                yield
        except Stuck as error:
            raise Breakdown("_apply") from error
    except Breakdown as breakdown:
        place = _place(rules, breakdown)
        step = "" if steps is None else f" at step {len(steps)}"
        raise GameError(
            f"{rules.title} ({rules.id}) failed{step}{which and ' in '}{which}.\n"
            f"{place}: {_problem(breakdown)}\n"
            "This is an error in the game, and no bot's fault.",
            place,
        ) from breakdown.__cause__


@contextmanager
def guarded(
    rules: type[Game],
    suspect: str,
    steps: Sized | None = None,
    which: str = "",
    but: tuple[type[Exception], ...] = (),
) -> Iterator[None]:
    """Both at once, for a stretch in which no bot's program runs."""
    with watched(rules, steps, which), game_code(suspect, but):
        yield


def is_built_in(rules: type[Game]) -> bool:
    return rules.id in BUILT_IN


def moves_of(game: Game, step: int) -> Sequence[str]:
    """The legal moves of a game that is not over, with none at a chance record."""
    if step >= MOST_STEPS:
        raise Breakdown("_apply", f"the game has not ended after {MOST_STEPS:,} steps")
    if (actor := game.actor) == CHANCE:
        return ()
    if not isinstance(actor, int) or not 0 <= actor < game.players:
        raise Breakdown("_apply", f"`actor` is {actor!r:.80}, and not a seat, CHANCE or OVER")
    if not (legal := game.legal()):
        raise Breakdown("_list_moves", f"seat {actor} must act, and has no legal move")
    if not isinstance(legal[0], str):
        raise Breakdown("_list_moves", f"the move {legal[0]!r:.80} is not a string")
    return legal


def _problem(breakdown: Breakdown) -> str:
    error = breakdown.__cause__
    if isinstance(error, Stuck):
        return "one call took so long that it was stopped"
    return breakdown.problem or f"{type(error).__name__}: {error!s:.1000}".removesuffix(": ")


def _place(rules: type[Game], breakdown: Breakdown) -> str:
    """The last line of the game's own that ran, or else the suspect's first."""
    error, suspect, own = breakdown.__cause__, breakdown.suspect, _packages(rules)
    lines = [
        (frame.f_code, line)
        for frame, line in walk_tb(error.__traceback__ if error else None)
        if f"{frame.f_globals.get('__name__')}.".startswith(own)
    ]
    function = getattr(rules, suspect) if isinstance(suspect, str) else suspect
    first = getattr(inspect.unwrap(function), "__code__", None)
    if not lines and not first:
        return f"{rules.__module__}.{rules.__name__}"
    code, line = lines[-1] if lines or not first else (first, first.co_firstlineno)
    return f"{code.co_filename}, line {line}, in {code.co_name}"


def _packages(rules: type[Game]) -> tuple[str, ...]:
    modules = {each.__module__ for each in rules.__mro__ if issubclass(each, Game)}
    names = {getattr(sys.modules.get(name), "__package__", "") or name for name in modules}
    return tuple(f"{name}." for name in {*names, package_of(rules.id)} - {None, "arena.games"})
