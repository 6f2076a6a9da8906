"""Questions about processes that may end at any moment."""

from contextlib import suppress

import psutil


def alive(process):
    """A zombie has ended: it may be the child of another test run, which has yet to reap it."""
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def still_running(processes):
    return list(filter(alive, processes))


def running_with(word, processes):
    """Those that have this word in their command."""
    found = []
    for process in still_running(processes):
        with suppress(psutil.NoSuchProcess):
            if word in process.cmdline():
                found.append(process)
    return found
