"""Stops a call into an organiser's game that would never return.

One thread looks at the stacks of those who are `watching`. Time spent on a bot's turn is in no such
call, so no bot can set it off. It cannot stop compiled code, nor a wait that never ends.
"""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from traceback import walk_stack
from types import FrameType
from typing import NamedTuple

from arena.games import Game

MOST_SECONDS = 20
"""Of CPU time, so that a busy or a paused machine stops no sound game."""
_LOOK_SECONDS = 0.5
_MOST_LOOKS = 600
"""For a call that goes round and round, but mostly sleeps."""

_watched: list[int] = []


class Stuck(BaseException):
    """Raised in the call. It is no Exception, which the loop itself might catch."""


class _Began(NamedTuple):
    cpu_seconds: float
    look: int


class PlaysHere:
    """Marks a player whose methods, like the game's own, run the game's code in this process."""


@contextmanager
def watching() -> Iterator[None]:
    _start(os.getpid())
    _watched.append(thread := threading.get_ident())
    try:
        yield
    finally:
        _watched.remove(thread)


@cache
def _start(process: int) -> None:
    """Once a process, since no thread survives a fork."""
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    began: dict[FrameType, _Began] = {}
    for look in count():
        time.sleep(_LOOK_SECONDS)
        stacks, now = sys._current_frames(), time.process_time()
        calls = {thread: call for thread in set(_watched) if (call := _call(stacks.get(thread)))}
        began = {call: began.get(call, _Began(now, look)) for call in calls.values()}
        for thread, call in calls.items():
            since = began[call]
            if now - since.cpu_seconds > MOST_SECONDS or look - since.look > _MOST_LOOKS:
                # A signal would reach only the main thread, and pages are served by others.
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(thread), ctypes.py_object(Stuck))


def _call(top: FrameType | None) -> FrameType | None:
    """The outermost frame of a game's code on that stack."""
    frames = [frame for frame, _ in walk_stack(top)] if top else []
    for frame in reversed(frames):
        if isinstance(frame.f_locals.get("self"), Game | PlaysHere):
            return frame
    return None
