"""Running the WSGI application a piece at a time, so that no thread waits for a slow reader."""

import time
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.db import close_old_connections

_PIECE_BYTES = 256 * 1024
_PIECE_SECONDS = 0.05


class Response:
    """Make it, `read_on` and `close` it in threads, since each may use the database or a disk."""

    def __init__(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        self.finished = False
        self.piece = b""
        self._response: Iterable[bytes] = application(environ, self._start)
        self._chunks = iter(self._response)
        self._read()

    def _start(
        self, status: str, headers: list[tuple[str, str]], error: Any = None
    ) -> Callable[[bytes], object]:
        self.status = int(status[:3])
        self.headers = [
            (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]
        self.length = next((int(v) for name, v in headers if name.lower() == "content-length"), 0)
        return _no_write

    def read_on(self) -> None:
        # No request starts in this thread, which is when Django would look at its connection.
        close_old_connections()
        self._read()

    def _read(self) -> None:
        chunks, size, due = [], 0, time.monotonic() + _PIECE_SECONDS
        for chunk in self._chunks:
            chunks.append(chunk)
            size += len(chunk)
            if size >= _PIECE_BYTES or time.monotonic() > due:
                break
        else:
            self.close()
        self.piece = b"".join(chunks)

    def close(self) -> None:
        self.finished = True
        if hasattr(self._response, "close"):
            self._response.close()


def _no_write(data: bytes) -> None:
    raise NotImplementedError("Return the body, as Django does, rather than write it.")
