"""The worker processes of `on_cores`. They stop when this process ends, however it ends."""

import _thread
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any

from arena.local.cores import Work
from arena.local.signals import signals_held

_TASKS_AHEAD = 4
"""For each worker: bounds what is held in memory behind one slow task."""
_SECONDS_TO_STOP = 30
_SECONDS_TO_NOTICE_A_SIGNAL = 0.2
"""One that comes just before a wait does not interrupt it."""


@dataclass
class _Job:
    items: deque[Any] = field(default_factory=deque)
    done: bool = False
    error: Exception | None = None


def share_out(idle: list[Connection], tasks: Iterable[Any]) -> Generator[Any, None, None]:
    waiting = deque[_Job]()
    busy: dict[Connection, _Job] = {}
    to_do = iter(tasks)
    most_waiting = _TASKS_AHEAD * len(idle)
    while True:
        while idle and len(waiting) < most_waiting:
            if (task := next(to_do, None)) is None:
                break
            busy[idle[-1]] = job = _Job()
            waiting.append(job)
            idle.pop().send(task)
        if not waiting:
            return
        first = waiting[0]
        if first.items:
            yield first.items.popleft()
        elif first.error:
            raise first.error
        elif first.done:
            waiting.popleft()
        else:
            _listen(busy, idle)


def _listen(busy: dict[Connection, _Job], idle: list[Connection]) -> None:
    ready = wait(list(busy), _SECONDS_TO_NOTICE_A_SIGNAL)
    for worker in [worker for worker in busy if worker in ready]:
        try:
            done, content = worker.recv()
        except (EOFError, OSError):
            raise ChildProcessError("A process that was playing games was killed.") from None
        if done:
            job = busy.pop(worker)
            job.done, job.error = True, content
            idle.append(worker)
        else:
            busy[worker].items.append(content)


@contextmanager
def workers(work: Work[Any, Any], count: int) -> Iterator[list[Connection]]:
    context = multiprocessing.get_context("spawn")  # the one way that every system has
    lifeline, our_end = context.Pipe(duplex=False)
    connections, processes = [], []
    try:
        for core in _cores_for(count):
            ours, theirs = context.Pipe()
            connections.append(ours)
            process = context.Process(target=_serve, args=(work, theirs, lifeline, core))
            with theirs, signals_held(patiently=True), _ctrl_c_blocked():
                process.start()
                processes.append(process)
        yield connections.copy()
    finally:
        with signals_held(patiently=True):
            our_end.close()
            for process, connection in zip(processes, connections, strict=False):
                # It may be blocked in sending, and closing on it would cut into its clean-up.
                with suppress(EOFError, OSError):
                    while connection.poll(_SECONDS_TO_STOP):
                        connection.recv_bytes()
                process.join(_SECONDS_TO_STOP)
                process.kill()
            for connection in (*connections, lifeline):
                connection.close()


def _cores_for(count: int) -> list[int | None]:
    """A move's round trip is quicker on one core, so workers that fill the machine are pinned."""
    if sys.platform == "linux" and len(cores := os.sched_getaffinity(0)) == count:
        return [*sorted(cores)]
    return [None] * count


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block Ctrl-C, so that a new worker inherits that. To ignore it instead would lose it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # its first start unblocks the signal
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _serve(
    work: Work[Any, Any], parent: Connection, lifeline: Connection, core: int | None
) -> None:
    if core is not None and sys.platform == "linux":
        os.sched_setaffinity(0, {core})
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # only the parent decides when workers stop
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=_stop_with_parent, args=[lifeline], daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while lifeline not in wait([parent, lifeline]):
            task, failure = parent.recv(), None
            try:
                with closing(work(task)) as items:
                    for item in items:
                        parent.send((False, item))
            except Exception as error:
                failure = error
            parent.send((True, failure))
    signal.signal(signal.SIGTERM, _leaving_already)


def _stop_with_parent(lifeline: Connection) -> None:
    """Stop this worker when the lifeline closes, as it does even if the parent is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    _thread.interrupt_main(signal.SIGTERM)


def _leave(number: int, frame: object) -> None:
    signal.signal(signal.SIGTERM, _leaving_already)
    sys.exit()


def _leaving_already(number: int, frame: object) -> None:
    """Ignore a second request to stop, which would cut into the clean-up."""
