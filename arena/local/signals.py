"""Holds Ctrl-C back until it is safe: halfway through starting or stopping a bot, it leaks."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

STOPPING = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def signals_held() -> Iterator[Callable[[], None]]:
    """Their handlers run only when the function that this gives is called, or on leaving.

    A second Ctrl-C does not wait.
    """
    handlers: dict[int, Any] = {}
    held: list[int] = []

    def hold(number: int, frame: object) -> None:
        held.append(number)
        if held.count(signal.SIGINT) > 1:
            release()

    def release() -> None:
        if held:
            number, held[:] = held[0], []
            handlers[number](number, None)

    if threading.current_thread() is threading.main_thread():
        for number in STOPPING:
            if callable(signal.getsignal(number)):
                handlers[number] = signal.signal(number, hold)
    try:
        yield release
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) is hold:  # a handler may have put another in its place
                signal.signal(number, handler)
        release()


@contextmanager
def signals_let_through() -> Iterator[None]:
    """Within `signals_held`, for a long wait during which no bot starts or stops."""
    caught = [number for number in STOPPING if callable(signal.getsignal(number))]
    handlers = {number: signal.signal(number, signal.default_int_handler) for number in caught}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
