"""One stopwatch for us and for the peers."""

import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

RUNS = 9
SECONDS_A_RUN = 0.3


def per_second(work: Callable[[], int]) -> float:
    """By CPU time, and the median of several runs. `work` does a little, and says how much."""
    rates = []
    for _ in range(RUNS):
        done, start = 0, time.process_time()
        while (taken := time.process_time() - start) < SECONDS_A_RUN:
            done += work()
        rates.append(done / taken)
    return statistics.median(rates)


@contextmanager
def on_one_core() -> Iterator[None]:
    """As a worker and its bots are."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
