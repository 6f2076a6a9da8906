"""Giving way to the machine's other work. Where the system refuses, things run as they were.

Linux shares a core among cgroups, or failing that among sessions (its "autogroups"), and only then
looks at a process's nice value. So a session has a nice value of its own, which starts at 0.
"""

import os
from contextlib import suppress
from pathlib import Path

from sandbox import procfs

_AUTOGROUP = "/proc/self/autogroup"


def niceness() -> int:
    with suppress(OSError, AttributeError):
        return os.getpriority(os.PRIO_PROCESS, 0)
    return 0


def lower(nice: int) -> None:
    """For this thread, and all that it starts from now on. It never raises a priority."""
    if nice > niceness():
        with suppress(OSError, AttributeError):
            os.setpriority(os.PRIO_PROCESS, 0, nice)


def lower_session(nice: int) -> bool:
    """For everything in this session. False if it is worth asking again.

    Linux takes ten such changes a second from all of a machine's ordinary users together.
    """
    try:
        now = procfs.read(_AUTOGROUP).split()
        if now and nice > int(now[-1]):
            Path(_AUTOGROUP).write_text(str(nice))
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True
