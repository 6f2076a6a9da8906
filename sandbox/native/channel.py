"""The worker's end of the line to a warden, and the launcher that makes wardens."""

import atexit
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from sandbox.interface import SandboxError
from sandbox.warden.messages import Order, Report
from sandbox.warden.syscalls import pidfd_open

_PATIENCE = 120
_LAUNCH = (
    "import sys; sys.path.append(sys.argv[1]); from sandbox.native.launcher import main; "
    "main(*map(int, sys.argv[2:]))"
)


class Channel:
    def __init__(self) -> None:
        self._socket, self._theirs = socket.socketpair()
        self._socket.settimeout(_PATIENCE)

    def start(self, order: Order, streams: Sequence[int]) -> int:
        """Start the program and return its pid, which is not reused until `finish`."""
        with self._theirs:
            _launcher.request([self._theirs.fileno(), *streams])
        self._socket.sendall(order.encode() + b"\n")
        return int(self._answer())

    def finish(self) -> Report:
        try:
            self._socket.shutdown(socket.SHUT_WR)
            return Report.decode(self._answer())
        except OSError as error:
            raise SandboxError(f"The sandbox's warden does not answer: {error}.") from error
        finally:
            self.close()

    def close(self) -> None:
        self._socket.close()

    def _answer(self) -> bytes:
        line = b""
        while not line.endswith(b"\n"):
            if not (more := self._socket.recv(4096)):
                raise SandboxError("The sandbox's warden was killed, or could not start.")
            line += more
        if line.startswith(b"-"):
            raise SandboxError(line[1:-1].decode())
        return line[1:]


class _Launcher:
    """This process's launcher, started when first needed and again if it has died."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def request(self, descriptors: Sequence[int]) -> None:
        with self._lock:
            if self._running and self._running[0].poll() is not None:
                self.close()
            self._running = self._running or self._start()
            socket.send_fds(self._running[1], [b"."], descriptors)

    def close(self) -> None:
        if self._running:
            process, requests = self._running
            self._running = None
            requests.close()
            process.kill()
            process.wait()

    def disown(self) -> None:
        """Forget the launcher after a fork, since it belongs to the parent."""
        self._lock = threading.Lock()
        if self._running:
            process, requests = self._running
            self._running = None
            requests.close()
            process.poll()  # learns that it has no such child

    @staticmethod
    def _start() -> tuple[subprocess.Popen[bytes], socket.socket]:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, os.fdopen(pidfd_open(os.getpid())) as worker:
            passed = (theirs.fileno(), worker.fileno())
            root = Path(__file__).resolve().parents[2]
            process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _LAUNCH, root, *map(str, passed)],
                pass_fds=passed,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                cwd="/",
                env={name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ},
                start_new_session=True,  # Ctrl-C is for the worker, which then stops its bots
            )
        return process, ours


_launcher = _Launcher()
atexit.register(_launcher.close)
os.register_at_fork(after_in_child=_launcher.disown)
