"""A worker and its bots take the CPU time that pages leave."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import NoReturn

from sandbox import priority


def give_way_to_pages(nice: int) -> None:
    """Call it before any thread or connection is made. The sandbox passes it on to bots."""
    priority.lower(nice)
    if nice <= 0 or sys.platform != "linux" or not Path("/proc/self/autogroup").exists():
        return
    if os.getsid(0) != os.getpid() == os.getpgrp():
        _leave_the_terminal()
    # Another's session, such as a script's that also starts the site, is not ours to slow down.
    if os.getsid(0) == os.getpid():
        for _ in range(100):
            if priority.lower_session(nice):
                break
            time.sleep(0.1)


def _leave_the_terminal() -> None:
    """Go on in a session of our own. A shell's job cannot start one, so its child does."""
    lifeline, held = os.pipe()
    if child := os.fork():
        _stand_in_for(child)
    os.close(held)
    os.setsid()
    Thread(target=_die_when_closed, args=[lifeline], daemon=True).start()


def _stand_in_for(child: int) -> NoReturn:
    def stop(*_: object) -> None:
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGTERM)

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, stop)
    os._exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _die_when_closed(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.kill(os.getpid(), signal.SIGKILL)
