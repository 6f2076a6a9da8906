"""Whether processes have ended. A zombie has: it may be the child of another test run."""

from contextlib import suppress

import psutil


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def still_running(processes):
    return list(filter(alive, processes))
