"""Runs an author's own bot with no clock and no limits, so that a debugger can pause it."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil

from arena.local.signals import signals_noticed
from arena.referee.log import printable
from arena.referee.output import Answer, read_answer
from sandbox import Program

_SECONDS_BEFORE_A_HINT = 10
_SECONDS_TO_EXIT = 2
_LONGEST_LINE = 1 << 20


class Ended(Exception):
    """The bot's process ended before it answered. The message says how."""


class DebuggedBot:
    """A bot's process with no clock. It shares our terminal and our standard error."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self.pid = process.pid
        self.answers = 0

    def tell(self, line: bytes) -> None:
        with suppress(OSError):  # it has ended, which the next `ask` will find
            self._input.write(line)
            self._input.flush()

    def ask(self, turn: bytes, id: int) -> Answer:
        """Send a turn, and wait for the answer without limit. Other lines go to standard error."""
        hint = threading.Timer(_SECONDS_BEFORE_A_HINT, _hint)
        hint.start()
        try:
            self.tell(turn)
            while line := self._next_line():
                if (answer := read_answer(line)) and answer.id == id:
                    self.answers += 1
                    return answer
                sys.stderr.write(printable(line))
        finally:
            hint.cancel()
        try:
            status = self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            raise Ended("closed its output") from None
        raise Ended(f"died of signal {-status}" if status < 0 else f"exited with status {status}")

    def _next_line(self) -> bytes:
        with signals_noticed():
            return self._output.readline(_LONGEST_LINE)


@contextmanager
def start_for_debugging(program: Program) -> Iterator[DebuggedBot]:
    with tempfile.TemporaryDirectory(prefix="snowpit-debug-", ignore_cleanup_errors=True) as name:
        tool, *arguments = program.command_with(Path(name))
        process = subprocess.Popen(
            [program.folder / tool if tool.startswith("./") else tool, *arguments],
            cwd=program.folder,
            env={**os.environ, "TMPDIR": name, **program.environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        try:
            yield DebuggedBot(process)
        finally:
            _stop(process)


def from_its_own_files(program: Program, source: Path) -> Program:
    """Run a script from its author's folder if it can, since breakpoints are set on those paths."""
    script = program.command[-1]
    with suppress(OSError):
        home = (source if source.is_dir() else source.parent).resolve()
        own, taken_in = ((folder / script).read_bytes() for folder in (home, program.folder))
        if source.exists() and own.splitlines() == taken_in.splitlines():
            return replace(program, folder=home)
    return program


def _stop(process: subprocess.Popen[bytes]) -> None:
    family = []
    with suppress(psutil.Error):
        family = psutil.Process(process.pid).children(recursive=True)
    try:
        with suppress(subprocess.TimeoutExpired, OSError):
            process.communicate(timeout=_SECONDS_TO_EXIT)
    finally:
        for descendant in family:
            with suppress(psutil.Error):
                descendant.kill()
        process.kill()
        process.wait()


def _hint() -> None:
    print(
        "No answer yet. If no debugger holds the bot, check that it flushes its output. "
        "Ctrl-C stops it.",
        file=sys.stderr,
    )
