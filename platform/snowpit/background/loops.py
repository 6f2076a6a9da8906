"""Chores that repeat, and outlive the failures of whatever they depend on."""

import logging
from collections.abc import Callable
from threading import Event

from django.db import Error, connection

log = logging.getLogger(__name__)


def repeat(chore: Callable[[], float], stop: Event, after_error: float = 1.0) -> None:
    """Run `chore` until `stop` is set, pausing for as many seconds as it returns."""
    while not stop.is_set():
        try:
            pause = chore()
        except Exception as error:
            # A database that is restarting is no bug, and needs no traceback.
            log.error(
                "%s failed: %s", chore.__qualname__, error, exc_info=not isinstance(error, Error)
            )
            connection.close()
            pause = after_error
        stop.wait(pause)
    connection.close()
