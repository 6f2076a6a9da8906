"""Handles signals and errors for any command that runs bots."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from arena.local.naming import NoSuchBot
from arena.local.signals import STOPPING
from arena.referee.player import HostStalled
from arena.source import Rejected
from sandbox import SandboxError
from snowpit.cli.exits import bad, ending_plainly, wrong_usage


@contextmanager
def running_bots() -> Iterator[None]:
    """Treat every stopping signal as Ctrl-C, since we must live to stop the bots; report errors."""
    for number in STOPPING:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        with ending_plainly():
            yield
    except NoSuchBot as error:
        wrong_usage(error)
    except (Rejected, SandboxError) as error:
        bad(error)
    except HostStalled as error:
        bad(f"{error} Try again when this machine is less busy.")
