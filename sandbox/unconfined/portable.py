"""An unconfined process on any system: a thread for each pipe, and psutil for the clocks."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO

import psutil

from sandbox.interface import Cause, Ending, Limits, Process, Program, Usage
from sandbox.output import CHUNK, LastWords
from sandbox.scratch import Scratch

_CHECK_SECONDS = 0.05


class PortableProcess(Process):
    def __init__(
        self, program: Program, limits: Limits, child: subprocess.Popen[bytes], scratch: Scratch
    ) -> None:
        self._child = child
        self._scratch = scratch
        self._memory = limits.memory_mb << 20
        self._last_words = LastWords(program)
        self._account = psutil.Process(child.pid)
        self._cpu_ns = self._peak_memory = 0
        self._next_check = 0.0
        self._ending: Ending | None = None
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        # Bounded, so that a program that prints without end waits for us.
        self._heard: queue.Queue[tuple[bytes, bytes]] = queue.Queue(maxsize=4)
        self._writer = threading.Thread(target=self._write, args=[child.stdin], daemon=True)
        self._readers = [
            threading.Thread(target=self._read, args=[stream], daemon=True)
            for stream in (child.stdout, child.stderr)
        ]
        for thread in (self._writer, *self._readers):
            thread.start()

    def send(self, data: bytes) -> None:
        if self._ending is None:
            self._unsent.put(data)

    def receive(self, timeout: float) -> tuple[bytes, bytes] | None:
        if (now := time.monotonic()) > self._next_check:
            self._next_check = now + _CHECK_SECONDS
            if self.usage().peak_memory > self._memory:
                self.stop()
        if self._ending is not None:
            return None
        try:
            out, err = self._heard.get(timeout=max(0, min(timeout, _CHECK_SECONDS)))
        except queue.Empty:
            out = err = b""
        if err:
            self._last_words.hear(err)
        elif not out and self._is_over():
            self.stop()
            return None
        return out, err

    def cpu_ns(self) -> int:
        if self._ending is None:
            with suppress(psutil.Error):
                times = self._account.cpu_times()
                self._cpu_ns = max(self._cpu_ns, round((times.user + times.system) * 1e9))
        return self._cpu_ns

    def usage(self) -> Usage:
        if self._ending is None:
            with suppress(psutil.Error):
                self._peak_memory = max(self._peak_memory, self._account.memory_info().rss)
        # Windows and macOS call a sleeping process "running", and keep no account of waiting.
        return Usage(self.cpu_ns(), 0, self._peak_memory, runnable=False)

    def end_input(self) -> bool:
        self._unsent.put(None)
        return True

    def stop(self) -> Ending:
        if self._ending is None:
            too_big = self.usage().peak_memory > self._memory
            status = self._child.poll()
            ending = Ending(Cause.STOPPED) if status is None else Ending.of_status(status)
            self._ending = Ending(Cause.MEMORY) if too_big else self._last_words.explain(ending)
            self._kill()
            self._unsent.put(None)
            while not self._heard.empty():
                self._heard.get()
            for thread in (self._writer, *self._readers):
                thread.join(timeout=1)
            self._scratch.remove()
        return self._ending

    def _is_over(self) -> bool:
        self.cpu_ns()  # while there is still a process to ask
        if self._child.poll() is None:
            return False
        self._kill()  # its children may hold the pipes open
        return not any(reader.is_alive() for reader in self._readers) and self._heard.empty()

    def _kill(self) -> None:
        if sys.platform == "win32":
            with suppress(psutil.Error):
                for descendant in self._account.children(recursive=True):
                    descendant.kill()
            self._child.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()

    def _write(self, stream: IO[bytes] | None) -> None:
        if stream is not None:
            with suppress(OSError), stream:
                for data in iter(self._unsent.get, None):
                    while data:
                        data = data[stream.write(data) :]

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while self._ending is None and (data := stream.read(CHUNK)):
                self._heard.put((data, b"") if stream is self._child.stdout else (b"", data))
