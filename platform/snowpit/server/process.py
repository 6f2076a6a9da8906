"""One of gunicorn's processes: uvicorn holds the connections, and the gateway runs Django."""

import asyncio
import os
import resource
import signal
from contextlib import suppress
from typing import Any

from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn_worker import UvicornWorker

_MOST_CONNECTIONS = 2000


class Connection(H11Protocol):
    """Hangs up on a client that never ends its headers, or stops reading. uvicorn would wait."""

    _headers_due: asyncio.TimerHandle | None = None
    _reading_due: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # So that even the last few bytes of an answer, left unread, count as a pause.
        transport.set_write_buffer_limits(0)
        self._await_headers()

    def data_received(self, data: bytes) -> None:
        if self._headers_due is None:
            self._await_headers()
        super().data_received(data)

    def on_response_complete(self) -> None:
        # Until the next request begins, the connection is only kept alive.
        _cancel(self._headers_due)
        self._headers_due = None
        if self.conn.trailing_data[0]:
            self._await_headers()
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._reading_due = self.loop.call_later(settings.WEB_TIMEOUT_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        _cancel(self._reading_due)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        _cancel(self._headers_due)
        _cancel(self._reading_due)

    def _await_headers(self) -> None:
        self._headers_due = self.loop.call_later(settings.WEB_TIMEOUT_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer:
        timer.cancel()


class WebProcess(UvicornWorker):
    CONFIG_KWARGS = {
        "loop": "asyncio",
        "http": Connection,
        "ws": "none",
        "lifespan": "off",
        "interface": "asgi3",
        "limit_concurrency": _MOST_CONNECTIONS,
        "server_header": False,
        # `client_address` reads X-Forwarded-For, by the number of proxies that the operator states.
        "proxy_headers": False,
    }

    def load_wsgi(self) -> None:
        super().load_wsgi()  # type: ignore[no-untyped-call]
        from snowpit.server.gateway import Gateway  # which needs Django to have been loaded

        self.wsgi: Any = Gateway(self.wsgi, self.cfg.forwarded_allow_ips)
        _allow_files(4 * _MOST_CONNECTIONS)

    async def callback_notify(self) -> None:
        await super().callback_notify()
        if os.getppid() != self.ppid:  # an orphan would keep the port from the next server
            signal.raise_signal(signal.SIGTERM)


def _allow_files(wanted: int) -> None:
    """The usual 1,024 are too few for a socket and a file to each client."""
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    if 0 <= now < allowed:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
