"""A person in a seat, playing at the terminal."""

import shutil
import sys
from collections.abc import Callable, Sequence

from arena.game_errors import game_code
from arena.games import Game, IllegalMove
from arena.local.signals import signals_let_through
from arena.referee.player import Player
from arena.replay import Result
from arena.replay.words import ending_of


class HumanPlayer(Player):
    """A person, who is shown in words what a bot would be sent. There is no clock."""

    def __init__(self, checkpoint: Callable[[], None]) -> None:
        self._checkpoint = checkpoint

    def begin(self, game: Game, seat: int, bot_seed: int) -> None:
        self._seat, self._events_shown = seat, 0
        self._names = [f"Seat {each}{' (you)' * (each == seat)}" for each in range(game.players)]
        _say(f"\n{game.title}. You are seat {seat}. For the rules: snowpit games {game.id}")

    def choose(self, game: Game, legal: Sequence[str], step: int) -> str:
        self._catch_up(game)
        _say(_in_columns([f"{number:>3}) {move}" for number, move in enumerate(legal, 1)]))
        spellings = {str(number): move for number, move in enumerate(legal, 1)}
        spellings |= {move.casefold(): move for move in legal}
        while True:
            line = _ask("Your move, or its number: ", self._checkpoint)
            typed = " ".join(line.lstrip("\ufeff").split())
            if move := typed if typed in legal else spellings.get(typed.casefold()):
                return move
            _say(_objection(game, typed))

    def finish(self, game: Game, result: Result) -> None:
        self._catch_up(game)
        rank, score = result.ranks[self._seat], result.scores[self._seat]
        with game_code("explain_ranks"):
            ending = ending_of(game, result, self._names)
        _say(str(ending))
        _say(f"You finish in place {rank} of {game.players}, with a score of {score}.\n")

    def _catch_up(self, game: Game) -> None:
        with game_code("narrate"):
            events = game.events(self._seat, self._events_shown)
            lines = [game.narrate(event, self._names) for event in events]
            told = "\n".join(["", *lines, "", game.text(self._names, self._seat), ""])
        self._events_shown = len(game.log)
        _say(told)


def _objection(game: Game, typed: str) -> str:
    if typed and not typed.isdigit():
        try:
            with game_code("copy", but=(IllegalMove,)):
                game.copy().apply(typed)
        except IllegalMove as objection:
            return str(objection)
    return f"Type a move, or a number from 1 to {len(game.legal())}. Ctrl-C leaves the game."


def _in_columns(cells: list[str]) -> str:
    width = max(map(len, cells)) + 2
    across = max(1, shutil.get_terminal_size().columns // width)
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    return "\n".join("".join(cell.ljust(width) for cell in row).rstrip() for row in rows)


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _ask(prompt: str, checkpoint: Callable[[], None]) -> str:
    with signals_let_through(checkpoint):
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline()
    if not line:
        _say("")
        raise KeyboardInterrupt  # the end of input means the same as Ctrl-C
    return line.decode(sys.stdin.encoding, errors="replace")
