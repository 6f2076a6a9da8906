"""The two things that a server must have to itself: its data folder and its port."""

import errno
import fcntl
import socket
import time
from pathlib import Path
from typing import IO

from snowpit.errors import Refused


def lock_folder(folder: Path) -> IO[str]:
    """Held until the file is closed or this process dies, so it can never be stale."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "serve.lock").open("a")
    except OSError as error:
        raise Refused(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise Refused(
            f"Another Snowpit server is already running on the data folder {folder}. "
            "Stop it, or choose another folder with --data."
        ) from None
    return lock


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # The children of a server that has just been killed take a moment to let go.
    deadline = time.monotonic() + 1
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=512)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
            if time.monotonic() > deadline:
                raise Refused(
                    f"Port {port} is already in use. Stop what is using it, or choose another "
                    "with --port."
                ) from None
        time.sleep(0.1)
