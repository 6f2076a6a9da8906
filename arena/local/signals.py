"""Delays Ctrl-C while a bot starts or stops, which would leave it running, and never loses one."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

STOPPING = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_SECONDS_TO_NOTICE = 0.2


@contextmanager
def signals_held(patiently: bool = False) -> Iterator[Callable[[], None]]:
    """Delay the signals that stop us until the checkpoint that this gives is called, or the end.

    A second Ctrl-C does not wait, unless they are held `patiently`.
    """
    handlers: dict[int, Any] = {}
    held: list[int] = []

    def hold(number: int, frame: object) -> None:
        held.append(number)
        if held.count(signal.SIGINT) > 1 and not patiently:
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
def signals_let_through(checkpoint: Callable[[], None]) -> Iterator[None]:
    """Let signals act at once within `signals_held`, for a wait in which no bot starts or stops.

    A signal that is already held takes effect at once, or it would wait as long as the wait does.
    """
    handlers = {number: signal.getsignal(number) for number in STOPPING}
    handlers = {number: handler for number, handler in handlers.items() if callable(handler)}
    try:
        for number in handlers:
            signal.signal(number, signal.default_int_handler)
        checkpoint()
        with signals_noticed():
            yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def signals_noticed() -> Iterator[None]:
    """Make sure that a signal ends a long wait, such as for a person to type.

    Python runs a handler between its own steps, so a signal that comes just before a blocking call
    is not noticed until the call returns. A timer interrupts the call, which then carries on.
    """
    if not hasattr(signal, "SIGALRM") or threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGALRM, lambda number, frame: None)
    try:
        signal.setitimer(signal.ITIMER_REAL, _SECONDS_TO_NOTICE, _SECONDS_TO_NOTICE)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
