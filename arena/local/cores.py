"""Runs work on several cores, and gives its results as if one had done it all."""

import os
import sys
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

Task = TypeVar("Task")
Item = TypeVar("Item")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def on_cores(
    work: Callable[[Task], Generator[Item, None, None]], tasks: Iterable[Task], jobs: int
) -> Generator[Item, None, None]:
    """All that `work(task)` yields, task after task, each item as soon as its turn comes.

    `tasks` may be endless. Closing the generator closes the work's too, so it cleans up. One job
    runs in this process; with more, all that crosses to another and back must be fit to pickle.
    """
    if jobs > 1:
        from arena.local.pool import in_processes  # slow to import, and one game has no use for it

        yield from in_processes(work, tasks, jobs)
    else:
        for task in tasks:
            yield from work(task)
