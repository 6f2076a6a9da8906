"""An unconfined process on Linux, on the same quick path as a confined one."""

import os
import signal
import subprocess
import time
from dataclasses import replace
from typing import IO

from sandbox import procfs
from sandbox.interface import Cause, Ending, Limits, Program, Usage
from sandbox.pipes import PipedProcess, Pipes
from sandbox.scratch import Scratch

_CHECK_SECONDS = 0.05


class LinuxProcess(PipedProcess):
    def __init__(
        self, program: Program, limits: Limits, child: subprocess.Popen[bytes], scratch: Scratch
    ) -> None:
        pipes = Pipes(_take(child.stdin), _take(child.stdout), _take(child.stderr))
        super().__init__(program, child.pid, pipes)
        self._child = child
        self._scratch = scratch
        self._memory = limits.memory_mb << 20
        self._next_check = 0.0

    def receive(self, timeout: float) -> tuple[bytes, bytes] | None:
        if (now := time.monotonic()) > self._next_check:
            self._next_check = now + _CHECK_SECONDS
            if self.usage().peak_memory > self._memory:
                self.stop()
        return super().receive(min(timeout, _CHECK_SECONDS))

    def end_input(self) -> bool:
        if self._ending is None:
            self._pipes.end_input()
        return True

    def _finish(self) -> tuple[Ending, Usage]:
        running = not procfs.is_ready(self._exited)
        os.killpg(self._child.pid, signal.SIGKILL)
        os.waitid(os.P_PID, self._child.pid, os.WEXITED | os.WNOWAIT)
        usage = replace(self._meter.usage(), runnable=False)
        status = self._child.wait()
        self._scratch.remove()
        if usage.peak_memory > self._memory:
            return Ending(Cause.MEMORY), usage
        return Ending(Cause.STOPPED) if running else Ending.of_status(status), usage


def _take(stream: IO[bytes] | None) -> int:
    if stream is None:
        return os.open(os.devnull, os.O_WRONLY)
    with stream:
        return os.dup(stream.fileno())
