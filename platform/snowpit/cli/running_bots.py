"""What surrounds any command that runs bots: its signals and its errors."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from arena.local.bots import NoSuchBot
from arena.local.signals import STOPPING
from arena.referee.player import HostStalled
from arena.source import Rejected
from sandbox import SandboxError
from snowpit.cli.exits import bad, ending_plainly, wrong_usage


@contextmanager
def running_bots() -> Iterator[None]:
    """Bots are in sessions of their own, so they end only if we live to stop them."""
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
