"""What surrounds any command that runs bots: its errors, its signals and its progress bar."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from arena.local.bots import NoSuchBot
from arena.local.signals import STOPPING
from arena.referee.player import HostStalled
from arena.source import Rejected
from sandbox import SandboxError
from snowpit.cli.exits import INTERRUPTED, bad, wrong_usage


@contextmanager
def running_bots() -> Iterator[None]:
    """Bots are in sessions of their own, so they end only if we live to stop them."""
    for number in STOPPING:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    except NoSuchBot as error:
        wrong_usage(error)
    except (Rejected, SandboxError) as error:
        bad(error)
    except HostStalled as error:
        bad(f"{error} Try again when this machine is less busy.")
    except BrokenPipeError:
        raise  # whoever reads our output has had enough, which typer takes quietly
    except OSError as error:
        bad(f"{error.filename}: {error.strerror}." if error.filename else error)


@contextmanager
def progress(total: int, things: str = "games") -> Iterator[Callable[[], None]]:
    """Gives a function to call after each one. The bar shows only on a terminal."""
    if total == 1 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), things, TimeRemainingColumn())
    console = Console(stderr=True, soft_wrap=True)
    # Lines for the same terminal must go above the bar; lines for a pipe must not go near it.
    above = sys.stdout.isatty()
    with Progress(*columns, console=console, transient=True, redirect_stdout=above) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """For work of no known length: gives a function that rewrites one line, only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console

    with Console(stderr=True).status("Starting") as status:
        yield status.update
