"""What every back end does with a program's output."""

import time
from pathlib import Path

from sandbox.folders import remove_tree, tidy
from sandbox.interface import BuildResult, Cause, Ending, Process, Program

CHUNK = 1 << 16
"""The most that one `receive` returns of either stream."""

_BUILD_OUTPUT = 1 << 16
_LAST_WORDS = 1 << 13


class LastWords:
    """The end of standard error, where a runtime says that it ran out of memory."""

    def __init__(self, program: Program) -> None:
        self._signs = [sign.encode() for sign in program.out_of_memory]
        self._tail = b""

    def hear(self, data: bytes) -> None:
        self._tail = (self._tail + data)[-_LAST_WORDS:]

    def explain(self, ending: Ending) -> Ending:
        failed = ending.cause in (Cause.EXITED, Cause.SIGNAL) and ending.code != 0
        if failed and any(sign in self._tail for sign in self._signs):
            return Ending(Cause.MEMORY)
        return ending


def run_to_end(process: Process, seconds: float) -> BuildResult:
    """Run a build, and keep the start of its output, where a compiler's first error is."""
    started = time.monotonic()
    output = bytearray()
    try:
        while (streams := process.receive(0.1)) is not None:
            output += b"".join(streams)[: _BUILD_OUTPUT - len(output)]
            if time.monotonic() - started > seconds:
                break
    finally:
        ending = process.stop()
    if ending.cause is Cause.STOPPED:
        ending = Ending(Cause.TIME)
    return BuildResult(ending, output.decode(errors="replace"))


def tidied(result: BuildResult, folder: Path) -> BuildResult:
    """The result of a build, once its folder is safe for others to handle."""
    try:
        tidy(folder)
    except OSError:  # it is nested too deeply for anyone else to pack, or even to remove
        remove_tree(folder)
        folder.mkdir()
        return BuildResult(Ending(Cause.SCRATCH), result.output)
    return result
