"""Progress on standard error, drawn only if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(total: int, things: str = "games") -> Iterator[Callable[[], None]]:
    """Show a bar, and give a function that moves it on by one."""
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
    """For work of no known length: gives a function that rewrites one line."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console

    with Console(stderr=True).status("Starting") as status:
        yield status.update
