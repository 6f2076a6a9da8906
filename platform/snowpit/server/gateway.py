"""Stands between uvicorn's event loop and Django's threads, so that no thread waits for a client.

A request gets a thread only once all of it has arrived, and gives it up as soon as there is a piece
of the response to send. Django's own ASGI handler would read a body of any size before it could be
refused, and give every request a thread and a database connection of its own.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import TypeVar
from wsgiref.types import WSGIApplication, WSGIEnvironment

from asgiref.wsgi import WsgiToAsgiInstance
from django.conf import settings
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from snowpit.accounts.middleware import REFUSAL, check_size
from snowpit.errors import Refused
from snowpit.server.bodies import SMALL, Body, Room
from snowpit.server.responses import Response

THREADS = {"pages": 6, "moves": 1, "uploads": 2, "large uploads": 1, "downloads": 1}
"""Each kind of work queues for its own. A thread keeps one database connection."""

_LONGEST_ADDRESS = 4094

T = TypeVar("T")


class Gateway:
    def __init__(self, application: WSGIApplication, proxies: list[str]) -> None:
        """`proxies` are the addresses that may say that a request came by HTTPS."""
        self._application = application
        self._proxies = proxies
        self._lanes = {name: ThreadPoolExecutor(count, name) for name, count in THREADS.items()}
        size = settings.WEB_BUFFER_MB * 2**20
        busy = "The site has too many large {} under way. Try again in a minute."
        self._incoming = Room(size, busy.format("uploads"))
        self._outgoing = Room(size, busy.format("downloads"))

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        environ = self._environ(scope)
        try:
            await self._send(await self._respond(environ, receive), receive, send)
        except Refused as refusal:
            await self._refuse(self._environ(scope), refusal, receive, send)
        except ConnectionError:
            pass

    def _environ(self, scope: HTTPScope) -> WSGIEnvironment:
        # WSGI spells X_Forwarded_For as it does X-Forwarded-For, and a proxy sets only the second.
        headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        adapter = WsgiToAsgiInstance(None, duplicate_header_limit=0)
        adapter.scope = {**scope, "headers": headers}
        environ: WSGIEnvironment = adapter.build_environ(adapter.scope, BytesIO())
        peer = environ.setdefault("REMOTE_ADDR", "")
        is_proxy = not peer or peer in self._proxies or "*" in self._proxies
        if is_proxy and environ.get("HTTP_X_FORWARDED_PROTO") == "https":
            environ["wsgi.url_scheme"] = "https"
        return environ

    async def _respond(self, environ: WSGIEnvironment, receive: ASGIReceiveCallable) -> Response:
        if len(environ["PATH_INFO"]) + len(environ["QUERY_STRING"]) > _LONGEST_ADDRESS:
            raise Refused(f"An address may be {_LONGEST_ADDRESS:,} characters long at most.")
        check_size(environ)
        length = int(environ.get("CONTENT_LENGTH") or 0)
        body = Body(length, self._incoming)
        try:
            await body.take_in(receive)
            environ["wsgi.input"] = body.file
            return await self._in(
                _lane_of(environ, length), lambda: Response(self._application, environ)
            )
        finally:
            body.discard()

    async def _send(
        self, response: Response, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        try:
            with self._outgoing.held(response.length if response.length > SMALL else 0):
                await _start(send, response.status, response.headers)
                if not response.finished:
                    await self._stream(response, receive, send)
                await _write(send, response.piece, more=False)
        finally:
            if not response.finished:
                await self._in("downloads", response.close)

    async def _stream(
        self, response: Response, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        gone = asyncio.create_task(_until_gone(receive))
        try:
            while not response.finished:
                await _write(send, response.piece, more=True)
                if gone.done():
                    raise ConnectionError
                await self._in("downloads", response.read_on)
        finally:
            gone.cancel()

    async def _refuse(
        self,
        environ: WSGIEnvironment,
        refusal: Refused,
        receive: ASGIReceiveCallable,
        send: ASGISendCallable,
    ) -> None:
        """Django words it, as a page or as the API's JSON."""
        environ |= {REFUSAL: refusal, "CONTENT_LENGTH": "0"}
        response = await self._in("pages", lambda: Response(self._application, environ))
        await _start(send, response.status, [*response.headers, (b"Connection", b"close")])
        await _write(send, response.piece, more=True)
        if not response.finished:
            await self._in("downloads", response.close)
        # Most clients send all before they read, and would see only a broken connection.
        with suppress(TimeoutError):
            async with asyncio.timeout(settings.WEB_TIMEOUT_SECONDS):
                while (await receive()).get("more_body"):
                    pass
        await _write(send, b"", more=False)

    async def _in(self, lane: str, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._lanes[lane], work)


def _lane_of(environ: WSGIEnvironment, length: int) -> str:
    if length > SMALL:
        return "large uploads"
    # House bots think inside these requests.
    if environ["REQUEST_METHOD"] == "POST" and environ["PATH_INFO"].startswith("/play/"):
        return "moves"
    # However small, a file may be a long time unpacking.
    has_file = environ.get("CONTENT_TYPE", "").lower().startswith("multipart/")
    return "uploads" if has_file else "pages"


async def _start(send: ASGISendCallable, status: int, headers: list[tuple[bytes, bytes]]) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _write(send: ASGISendCallable, piece: bytes, more: bool) -> None:
    await send({"type": "http.response.body", "body": piece, "more_body": more})


async def _until_gone(receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
