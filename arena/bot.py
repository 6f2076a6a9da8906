"""A Python bot as one function, from a turn to a move.

    from arena.bot import Turn, run
    from arena.games.avalanche import View

    def choose(turn: Turn[View]) -> str:
        return "draw" if len(turn.view["hand"]) < 5 and "draw" in turn.legal else turn.legal[-1]

    run(choose)

Bots import this inside the sandbox, so it needs only the standard library and the rules.
"""

import json
import sys
from collections.abc import Callable
from random import Random
from typing import Any, Generic, TypeVar

from arena.games import Game, Json, find_game

__all__ = ["Turn", "run"]

View = TypeVar("View")


class Turn(Generic[View]):
    """One decision, and all that the bot may know in making it."""

    def __init__(self, start: Json, turn: Json, rng: Random) -> None:
        self.legal: list[str] = turn["legal"]
        """The moves to choose from. There are always at least two."""
        self.view: View = turn["view"]
        """All that this seat can see and remember."""
        self.events: list[Json] = turn["events"]
        """What has happened since its last turn."""
        self.time_ms: int = turn["time_ms"]
        """The CPU time that it has left in this game."""
        self.seat: int = start["seat"]
        self.players: int = start["players"]
        self.parameters: dict[str, Any] = start.get("parameters", {})
        """The numbers that its bot.toml declares, with the values for this game."""
        self.rng = rng
        """Seeded by the referee for each game, so that the same seed gives the same play."""
        self.note: str | None = None
        """Set it to see it beside this move in the replay. Only the bot's owner does."""
        self._start = start

    def sample(self) -> Game:
        """A game to play ahead in: it fits the view, and what is hidden is drawn at random."""
        return find_game(self._start["game"], self._start["rules"]).sample(self.view, self.rng)


def run(choose: Callable[[Turn[Any]], str]) -> None:
    """Answer every turn with `choose`, until the referee has no more games."""
    answers, sys.stdout = sys.stdout, sys.stderr  # half a printed line would spoil an answer
    sys.breakpointhook = _break_on_the_terminal
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            start, rng = message, Random(message["bot_seed"])
        elif message["type"] == "turn":
            turn = Turn[Any](start, message, rng)
            answer = {"id": message["id"], "move": choose(turn)}
            if turn.note is not None:
                answer["note"] = turn.note
            print(json.dumps(answer, default=repr), file=answers, flush=True)


def _break_on_the_terminal() -> None:
    """For `breakpoint()` under `snowpit debug`: pdb would take the referee's lines for commands."""
    import pdb

    try:
        keys = open("CONIN$" if sys.platform == "win32" else "/dev/tty")  # noqa: PTH123, SIM115
    except OSError:
        print("breakpoint() is passed over: only `snowpit debug` gives a bot a terminal.")
    else:
        pdb.Pdb(stdin=keys, stdout=sys.stderr, nosigint=True).set_trace(sys._getframe(1))
