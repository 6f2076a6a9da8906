"""Taking in a request's body, with no thread and little memory."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from uvicorn._types import ASGIReceiveCallable

from snowpit.errors import Refused, Unavailable

SMALL = 2**20
"""A body up to this size always has room, so that large ones cannot shut out most bots."""

_IN_MEMORY = 64 * 1024
# Due within each timeout, or a byte a minute would hold its room for years.
_LEAST_PROGRESS = 16 * 1024


class Stalled(Refused):
    status = 408
    code = "stalled"


class Room:
    """The bytes that one process may hold for slow clients. Only its event loop touches this."""

    def __init__(self, size: int, refusal: str) -> None:
        self._free = size
        self._refusal = refusal

    def check(self, size: int) -> None:
        if size > self._free:
            raise Unavailable(self._refusal)

    def take(self, size: int) -> None:
        self.check(size)
        self._free -= size

    def give_back(self, size: int) -> None:
        self._free += size

    @contextmanager
    def held(self, size: int) -> Iterator[None]:
        self.take(size)
        try:
            yield
        finally:
            self.give_back(size)


class Body:
    """It takes room as it arrives, so that a length which is only announced takes none."""

    def __init__(self, length: int, room: Room) -> None:
        self.file: IO[bytes] = BytesIO()
        self._length = length
        self._room = room
        self._taken = 0

    async def take_in(self, receive: ASGIReceiveCallable) -> None:
        """Raises Refused, or ConnectionError if the client has gone."""
        if self._length > SMALL:
            self._room.check(self._length)
        left = self._length
        while left:
            piece = await _next_piece(receive, min(left, _LEAST_PROGRESS))
            left -= len(piece)
            if self._length > SMALL:
                self._room.take(len(piece))
                self._taken += len(piece)
            if self._length > _IN_MEMORY:
                await asyncio.to_thread(self._store, piece)
            else:
                self.file.write(piece)
        self.file.seek(0)

    def _store(self, piece: bytes) -> None:
        try:
            if isinstance(self.file, BytesIO):
                # Not in /tmp, which may be memory. It has no name, so a crash leaves nothing.
                self.file = TemporaryFile(dir=settings.DATA)  # noqa: SIM115
            self.file.write(piece)
            self.file.flush()
        except OSError as error:
            raise Unavailable(
                f"The site cannot store an upload just now ({error.strerror}). Try again later."
            ) from error

    def discard(self) -> None:
        self._room.give_back(self._taken)
        self._taken = 0
        file, self.file = self.file, BytesIO()
        with suppress(OSError):  # closing tries again to write what a full disk refused
            file.close()


async def _next_piece(receive: ASGIReceiveCallable, at_least: int) -> bytes:
    piece = bytearray()
    try:
        async with asyncio.timeout(settings.WEB_TIMEOUT_SECONDS):
            while len(piece) < at_least:
                message = await receive()
                if message["type"] != "http.request":
                    raise ConnectionError
                piece += message["body"]
    except TimeoutError:
        raise Stalled(
            f"Next to nothing of the request arrived for {settings.WEB_TIMEOUT_SECONDS:g} s, so "
            "none of it was kept. Check your connection, and send it again."
        ) from None
    return bytes(piece)
