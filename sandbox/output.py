"""What every back end does with a program's output."""

import time
from pathlib import Path

from sandbox.folders import remove_tree, tidy
from sandbox.interface import BuildResult, Cause, Ending, Process, Program, SandboxError

CHUNK = 1 << 16
"""The most that one `receive` returns of either stream."""

_BUILD_OUTPUT = 1 << 16
_LAST_WORDS = 1 << 13
_LOOK_SECONDS = 0.1
_PATIENCE = 30
"""A build that takes this many times its limit, for want of a core, is our failure."""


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
    """Run a build, and keep the start of its output, where a compiler's first error is.

    Time that it spends waiting for a core is not counted, so load cannot fail a sound build.
    """
    started = looked = time.monotonic()
    output = bytearray()
    try:
        while (streams := process.receive(_LOOK_SECONDS)) is not None:
            output += b"".join(streams)[: _BUILD_OUTPUT - len(output)]
            if (now := time.monotonic()) - looked < _LOOK_SECONDS:
                continue
            looked, usage = now, process.usage()
            if max(now - started - usage.waiting_ns / 1e9, usage.cpu_ns / 1e9) > seconds:
                break
            if now - started > _PATIENCE * seconds:
                raise SandboxError("The machine is too busy to build a program.")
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
