"""Runs work on several cores, and gives its results as if one had done it all."""

import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

Task = TypeVar("Task")
Item = TypeVar("Item")
Work = Callable[[Task], Generator[Item, None, None]]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def on_cores(
    work: Work[Task, Item], tasks: Iterable[Task], jobs: int
) -> Generator[Item, None, None]:
    """All that `work(task)` yields, task after task, each item as soon as its turn comes.

    `tasks` may be endless. Closing the generator closes the work's too, so it cleans up. One job
    runs in this process; with more, all that crosses to another and back must be fit to pickle.
    """
    with kept_cores(work, jobs) as run:
        yield from run(tasks)


@contextmanager
def kept_cores(work: Work[Task, Item], jobs: int) -> Iterator[Work[Iterable[Task], Item]]:
    """As `on_cores`, for one lot of tasks after another. Only the last may be left unfinished."""
    if jobs <= 1:
        yield partial(_here, work)
        return
    from arena.local import pool  # slow to import, and one game has no use for it

    with pool.workers(work, jobs) as idle:
        yield partial(pool.share_out, idle)


def _here(work: Work[Task, Item], tasks: Iterable[Task]) -> Generator[Item, None, None]:
    for task in tasks:
        yield from work(task)
