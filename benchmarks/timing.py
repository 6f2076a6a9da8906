"""One stopwatch for us and for the peers."""

import os
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

ROUNDS = 31
SECONDS_A_TURN = 0.1

Work = Callable[[], int]
"""Does a little, and says how much."""


def per_second(works: Mapping[str, Work]) -> dict[str, float]:
    """By CPU time, and the median of many rounds. They take turns, since a host's speed drifts."""
    rounds = [{name: _rate(work) for name, work in works.items()} for _ in range(ROUNDS)]
    return {name: statistics.median(rates[name] for rates in rounds) for name in works}


def _rate(work: Work) -> float:
    done, start = 0, time.process_time()
    while (taken := time.process_time() - start) < SECONDS_A_TURN:
        done += work()
    return done / taken


@contextmanager
def on_one_core() -> Iterator[None]:
    """As a worker and its bots are."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
