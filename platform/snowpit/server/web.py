"""gunicorn's settings: `gunicorn --config python:snowpit.server.web`."""

import gc
import os
from contextlib import suppress
from typing import Any

wsgi_app = "snowpit.wsgi:application"
workers = int(os.environ.get("SNOWPIT_WEB_PROCESSES", "2"))
worker_class = "snowpit.server.process.WebProcess"
# Longer than a proxy keeps a connection (Caddy, 120 s), or it may post down one as we close it.
keepalive = 130
preload_app = True
graceful_timeout = 2
loglevel = "warning"
control_socket_disable = True


def when_ready(server: object) -> None:
    """Before the fork, so that no reader waits for imports, or for the collector to walk them."""
    from django.urls import reverse

    reverse("home")
    gc.freeze()


def post_fork(server: object, worker: Any) -> None:
    """Keep a connection to SQLite, whose last one deletes the files that a reader needs.

    A full disk would have no room to make them again.
    """
    from django.db import Error, connections

    if connections["default"].vendor == "sqlite":
        worker.database = connections.create_connection("default")
        with suppress(Error):
            worker.database.cursor().execute("SELECT count(*) FROM sqlite_master").fetchall()
