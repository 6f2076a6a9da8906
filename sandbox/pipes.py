"""Talking to a process on this machine, on Linux. Every move of every game passes through here."""

import os
import select
from abc import abstractmethod
from time import clock_gettime_ns

from sandbox import procfs
from sandbox.interface import Cause, Ending, Process, Program, Usage
from sandbox.output import CHUNK, LastWords
from sandbox.warden.syscalls import pidfd_open


def plumb(with_input: bool) -> tuple[list[int], list[int]]:
    """Make a program's three standard streams, and return our ends and its ends."""
    no_input = (os.open(os.devnull, os.O_RDWR) for _ in range(2))
    its_input, our_input = os.pipe() if with_input else no_input
    (our_output, its_output), (our_errors, its_errors) = os.pipe(), os.pipe()
    return [our_input, our_output, our_errors], [its_input, its_output, its_errors]


class Pipes:
    """Our ends of a program's three standard streams. Nothing here blocks but `exchange`."""

    def __init__(self, stdin: int, stdout: int, stderr: int) -> None:
        self._stdin, self._stdout, self._stderr = stdin, stdout, stderr
        self._unsent = bytearray()
        self.poller = select.poll()
        for descriptor in (stdin, stdout, stderr):
            os.set_blocking(descriptor, False)
        for descriptor in (stdout, stderr):
            self.poller.register(descriptor, select.POLLIN)

    def send(self, data: bytes) -> None:
        if self._unsent:
            self._unsent += data
        elif (written := self._write(data)) < len(data):
            self._unsent += data[written:]
            self.poller.register(self._stdin, select.POLLOUT)

    def exchange(self, timeout: float) -> tuple[bytes, bytes]:
        return self.serve(self.poller.poll(timeout * 1000 if timeout > 0 else 0))

    def serve(self, ready: list[tuple[int, int]]) -> tuple[bytes, bytes]:
        """Act on what `poller` has found, and return what came on the two output streams."""
        out = err = b""
        for descriptor, _ in ready:
            if descriptor == self._stdout:
                out = self._read(descriptor)
            elif descriptor == self._stderr:
                err = self._read(descriptor)
            elif descriptor == self._stdin:
                del self._unsent[: self._write(self._unsent)]
                if not self._unsent:
                    self.poller.unregister(descriptor)
        return out, err

    def end_input(self) -> None:
        """Close its input. Our descriptor stays valid, so that `send` and `close` need not know."""
        if self._unsent:
            self.poller.unregister(self._stdin)
            self._unsent.clear()
        nothing = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nothing, self._stdin, inheritable=False)
        os.close(nothing)

    def close(self) -> None:
        for descriptor in (self._stdin, self._stdout, self._stderr):
            os.close(descriptor)

    def _write(self, data: bytes | bytearray) -> int:
        try:
            return os.write(self._stdin, data)
        except BlockingIOError:
            return 0
        except BrokenPipeError:
            return len(data)

    def _read(self, descriptor: int) -> bytes:
        try:
            data = os.read(descriptor, CHUNK)
        except BlockingIOError:
            return b""
        if not data:
            self.poller.unregister(descriptor)
        return data


class PipedProcess(Process):
    """A process that nobody reaps before `_finish`, so that its pid stays its own until then."""

    def __init__(self, program: Program, pid: int, pipes: Pipes) -> None:
        self._pipes = pipes
        self._exited = pidfd_open(pid)
        pipes.poller.register(self._exited, select.POLLIN)
        self._meter = procfs.Meter(pid)
        self._clock = self._meter.clock
        self._last_words = LastWords(program)
        self._ending: Ending | None = None
        self._final = Usage(0, 0, 0, runnable=False)

    @abstractmethod
    def _finish(self) -> tuple[Ending, Usage]:
        """Kill and reap the process, and free what it held."""

    def send(self, data: bytes) -> None:
        if self._ending is None:
            self._pipes.send(data)

    def receive(self, timeout: float) -> tuple[bytes, bytes] | None:
        if self._ending is not None:
            return None
        streams = out, err = self._pipes.exchange(timeout)
        if err:
            self._last_words.hear(err)
        elif not out and procfs.is_ready(self._exited):
            # It may have written its last just after we looked.
            streams = out, err = self._pipes.exchange(0)
            self._last_words.hear(err)
            if not out and not err:
                self.stop()
                return None
        return streams

    def cpu_ns(self) -> int:
        if self._ending is None:
            try:
                return clock_gettime_ns(self._clock)
            except OSError:
                self.stop()
        return self._final.cpu_ns

    def usage(self) -> Usage:
        return self._meter.usage() if self._ending is None else self._final

    def stop(self) -> Ending:
        if self._ending is None:
            self._ending, self._final = Ending(Cause.STOPPED), self._meter.usage()
            try:
                ending, self._final = self._finish()
                self._ending = self._last_words.explain(ending)
            finally:
                self._pipes.close()
                os.close(self._exited)
        return self._ending
