"""A program in a container, as the worker sees it."""

import json
import signal
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from sandbox.docker.engine import Engine
from sandbox.docker.files import Unpacker
from sandbox.docker.frames import Kind, frame
from sandbox.docker.stream import PATIENCE, Stream
from sandbox.interface import Cause, Ending, Process, Program, SandboxError, Usage
from sandbox.output import LastWords
from sandbox.warden.messages import Report

_FRESH_SECONDS = 0.01
_BACKLOG = 1 << 20


class ContainerProcess(Process):
    """A program whose order has been sent. This owns its container and its stream."""

    def __init__(
        self,
        program: Program,
        engine: Engine,
        container: str,
        stream: Stream,
        built: Unpacker | None,
    ) -> None:
        self._engine, self._container, self._stream, self._built = engine, container, stream, built
        self._last_words = LastWords(program)
        self._inbox: deque[tuple[bytes, bytes]] = deque()
        self._backlog = 0
        self._heard_at = 0.0
        self._cpu_ns = self._relay_ns = 0
        self._usage = Usage(0, 0, 0, runnable=False)
        self._usage_is_due = False
        self._report: Report | None = None
        self._ending: Ending | None = None
        self._await(lambda: self._heard_at > 0)

    def send(self, data: bytes) -> None:
        if self._is_live():
            self._stream.send(frame(Kind.INPUT, data))

    def receive(self, timeout: float) -> tuple[bytes, bytes] | None:
        if not self._inbox and self._is_live():
            self._listen(timeout)
        if self._inbox:
            out, err = streams = self._inbox.popleft()
            self._backlog -= len(out) + len(err)
            return streams
        if self._is_live():
            return b"", b""
        self.stop()
        return None

    def cpu_ns(self) -> int:
        # The clock comes with every answer, and unasked in between.
        if time.monotonic() - self._heard_at > _FRESH_SECONDS:
            while self._has_room() and self._listen(0):
                pass
        return self._cpu_ns

    def usage(self) -> Usage:
        if self._has_room():
            asked = time.monotonic_ns()
            self._usage_is_due = True
            self._stream.send(frame(Kind.USAGE))
            self._await(lambda: not self._usage_is_due)
            # An engine that keeps us waiting has kept the program's answer waiting too.
            self._relay_ns += time.monotonic_ns() - asked
        waiting_ns = self._usage.waiting_ns + self._relay_ns
        return replace(self._usage, cpu_ns=self._cpu_ns, waiting_ns=waiting_ns)

    def stop(self) -> Ending:
        if self._is_live():
            self._stream.send(frame(Kind.STOP))
            self._await(lambda: False)
        if self._ending is None:
            assert self._report is not None
            try:
                ending = self._last_words.explain(self._explained(self._report.ending))
            finally:
                self._release()
            self._ending = ending
        return self._ending

    def _is_live(self) -> bool:
        return self._report is None and self._ending is None

    def _has_room(self) -> bool:
        """Whether to read more output. The supervisor's replies are queued behind it."""
        return self._is_live() and self._backlog < _BACKLOG

    def _explained(self, ending: Ending) -> Ending:
        if ending != Ending(Cause.SIGNAL, signal.SIGKILL):
            return ending
        if self._engine.ran_out_of_memory(self._container):
            return Ending(Cause.MEMORY)
        raise SandboxError("A program was killed from outside, perhaps for the host's memory.")

    def _took_its_warden_down(self) -> bool:
        """Whether the container ran out of memory, which can kill the warden too."""
        try:
            return self._engine.ran_out_of_memory(self._container)
        except SandboxError:
            return False

    def _await(self, is_done: Callable[[], bool]) -> None:
        # Counted in waits and not by the clock, which runs on while a host is frozen.
        silences = 0
        while self._is_live() and not is_done():
            waited_from = time.monotonic()
            if self._listen(1):
                silences = 0
            elif time.monotonic() - waited_from > 0.9 and (silences := silences + 1) >= PATIENCE:
                self._release()
                raise SandboxError("The Docker engine has stopped answering.")

    def _listen(self, timeout: float) -> bool:
        try:
            frames = self._stream.receive(timeout)
            for (kind, _, cpu_ns), payload in frames:
                self._cpu_ns = max(self._cpu_ns, cpu_ns)
                self._take(kind, payload)
        except BaseException as error:
            if isinstance(error, SandboxError) and self._took_its_warden_down():
                self._report = Report(Ending(Cause.MEMORY), replace(self._usage, runnable=False))
                return False
            self._release()
            raise
        if frames:
            self._heard_at = time.monotonic()
        return bool(frames)

    def _take(self, kind: int, payload: bytes) -> None:
        match kind:
            case Kind.OUTPUT:
                self._inbox.append((payload, b""))
                self._backlog += len(payload)
            case Kind.ERRORS:
                self._inbox.append((b"", payload))
                self._backlog += len(payload)
                self._last_words.hear(payload)
            case Kind.CLOCK:
                pass
            case Kind.USAGE:
                self._usage, self._usage_is_due = Usage(**json.loads(payload)), False
            case Kind.REPORT:
                self._report = Report.decode(payload)
                self._usage, self.refusals = self._report.usage, self._report.refusals
            case Kind.FAILURE:
                raise SandboxError(payload.decode(errors="replace"))
            case _ if self._built is not None:
                self._built.take(kind, payload)

    def _release(self) -> None:
        self._ending = Ending(Cause.STOPPED)
        self._inbox.clear()
        self._stream.close()
        self._engine.remove(self._container)
