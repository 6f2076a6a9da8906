"""A running port, which answers each message with a line."""

import time
from collections.abc import Callable
from contextlib import suppress

import msgspec

from arena.referee import faults
from arena.referee.log import CappedLog, printable, shortened
from sandbox import Limits, Program, Sandbox

_LOG_BYTES = 4000
_LONGEST_LINE = 1 << 20


class NoAnswer(Exception):
    """The port ended, said nothing in time, or said something that cannot be read."""


class Answer(msgspec.Struct):
    actor: int | None = None
    legal: list[str] | None = None
    scores: list[int | float] | None = None
    ranks: list[int] | None = None


class _Reply(msgspec.Struct):
    id: int


class RunningPort:
    def __init__(
        self, sandbox: Sandbox, program: Program, patience: float, checkpoint: Callable[[], None]
    ) -> None:
        """`patience` is in seconds. `checkpoint` is called often, and may raise to give up."""
        self._checkpoint = checkpoint
        self._limits = Limits()
        self._process = sandbox.start(program, self._limits)
        self._patience = patience
        self._unfinished = b""
        self.log = CappedLog(_LOG_BYTES)
        """All that it has printed since it was last asked, but for its answer."""

    def ask(self, line: bytes, id: int) -> Answer:
        self.log = CappedLog(_LOG_BYTES)
        self._process.send(line)
        deadline = time.monotonic() + self._patience
        while (streams := self._process.receive(0.1)) is not None:
            self._checkpoint()
            self.log.write(streams[1])
            if answer := self._hear(streams[0], id):
                return answer
            if time.monotonic() > deadline:
                self.log.write(self._unfinished)
                raise NoAnswer(f"It gave no line with this id in {self._patience:g} s.")
        self.log.write(self._unfinished)
        ending = faults.ended(self._process.stop(), self._limits, between_games=False)
        raise NoAnswer(ending.explanation)

    def close(self) -> None:
        self._process.stop()

    def _hear(self, data: bytes, id: int) -> Answer | None:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[-_LONGEST_LINE:]
        for line in lines:
            if answer := _read(line.removeprefix(b"\xef\xbb\xbf"), id):
                return answer
            self.log.write(line + b"\n")
        return None


def _read(line: bytes, id: int) -> Answer | None:
    """None for a line that is no answer to this message, such as a print for debugging."""
    reply = None
    with suppress(ValueError, RecursionError):
        reply = msgspec.json.decode(line, type=_Reply)
    if reply != _Reply(id):
        return None
    try:
        return msgspec.json.decode(line, type=Answer)
    except ValueError as error:
        said = shortened(printable(line), 500)
        raise NoAnswer(f"Its answer cannot be read. {error}:\n{said}") from None
