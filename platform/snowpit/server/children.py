"""Starting, restarting and stopping the site's processes."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

GRACE_SECONDS = 8


class Child:
    def __init__(self, role: str, command: Sequence[str], sockets: Sequence[int] = ()) -> None:
        """`command` is a Python module and its arguments."""
        self.role = role
        self._command = [sys.executable, "-P", "-m", "snowpit.server.child", *command]
        self._sockets = sockets
        self.start()

    def start(self) -> None:
        self._process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, pass_fds=self._sockets, start_new_session=True
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def kill(self) -> None:
        """Its whole group, since gunicorn's workers outlive a master that is killed."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()


def stop_all(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + GRACE_SECONDS
    while any(child.alive for child in children) and time.monotonic() < deadline:
        time.sleep(0.05)
    for child in children:
        child.kill()
