"""The worker's end of a container's standard streams."""

import select
import socket
import ssl
import struct
import time
from typing import Any

from sandbox.docker.engine import Engine, our_error
from sandbox.docker.frames import Reader
from sandbox.interface import SandboxError
from sandbox.output import CHUNK

PATIENCE = 60
"""Seconds that the engine may be silent when it owes us an answer."""

_ENGINE_HEADER = struct.Struct(">B3xI")
_STDOUT = 1
_NOT_YET = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


class Stream:
    """A container's streams. Attach before it starts, or its first output is lost.

    We use the socket directly, because the SDK's reader has no timeout.
    """

    def __init__(self, engine: Engine, container: str) -> None:
        wanted = dict.fromkeys(("stdin", "stdout", "stderr", "stream"), 1)
        with our_error():
            self._attachment: Any = engine.api.attach_socket(container, params=wanted)
        self._socket = getattr(self._attachment, "_sock", self._attachment)
        if not isinstance(self._socket, socket.socket) or not hasattr(select, "poll"):
            raise SandboxError(
                "The docker sandbox needs Linux or macOS, and a unix:// or tcp:// host."
            )
        self._socket.setblocking(False)
        self._poller = select.poll()
        self._poller.register(self._socket, select.POLLIN)
        self._unsent = bytearray()
        self._wrapping, self._frames = Reader(_ENGINE_HEADER), Reader()
        self._complaints = b""

    def send(self, data: bytes) -> None:
        """Send without blocking. What the socket will not take goes during `receive`."""
        self._unsent += data
        self._flush()

    def deliver(self, data: bytes) -> None:
        """Send, and wait until all has gone. Use it only while the other side sends nothing."""
        self.send(data)
        deadline = time.monotonic() + PATIENCE
        while self._unsent:
            if frames := self.receive(1):
                raise SandboxError(frames[-1][1].decode(errors="replace"))
            if time.monotonic() > deadline:
                raise SandboxError("The Docker engine has stopped taking a container's input.")

    def receive(self, timeout: float) -> list[tuple[tuple[int, ...], bytes]]:
        if self._unsent:
            self._poller.modify(self._socket, select.POLLIN | select.POLLOUT)
            self._poller.poll(max(timeout, 0) * 1000)
            self._poller.modify(self._socket, select.POLLIN)
            self._flush()
        elif not self._poller.poll(max(timeout, 0) * 1000):
            return []
        try:
            data = self._socket.recv(CHUNK)
        except _NOT_YET:
            return []
        except OSError:
            data = b""
        if not data:
            said = self._complaints.decode(errors="replace").strip()
            raise SandboxError(
                f"A container, or the Docker engine, stopped unasked. {said}".strip()
            )
        frames = []
        for (stream, _), payload in self._wrapping.feed(data):
            if stream == _STDOUT:
                frames += self._frames.feed(payload)
            else:
                self._complaints = (self._complaints + payload)[-1000:]
        return frames

    def close(self) -> None:
        self._attachment._response.close()
        self._socket.close()

    def _flush(self) -> None:
        try:
            del self._unsent[: self._socket.send(self._unsent)]
        except _NOT_YET:
            pass
        except OSError:  # `receive` will find out why
            self._unsent.clear()
