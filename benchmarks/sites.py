"""What the benchmarks of a whole site share."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from snowpit.startup import load_django
from tests.running_site import RunningSite
from tests.servers import PostgreSQL

_RETIRE_THE_HOUSE = """
from snowpit.bots.models import Bot
from snowpit.bots.versions import retire
for bot in Bot.objects.all():
    retire(bot)
"""
_ADD_OWNERS = """
from snowpit.accounts.services import issue_token, create_user
for number in range({count}):
    print(issue_token(create_user(f"owner{{number}}", None), "benchmark"))
"""


class QuietSite(RunningSite):
    def __exit__(self, *failure: object) -> None:
        """Shows the site's log only after a failure."""
        self.stop()
        if any(failure):
            print(self.output.read_text(), file=sys.stderr)


class BareSite(QuietSite):
    """A site on SQLite with some owners, whose ladders have no bots, not even the house's."""

    def __init__(self, home: Path, owners: int, workers: int, **environment: str) -> None:
        super().__init__(home / "data", f"--workers={workers}", **environment)
        self.manage("prepare")
        self.manage("shell", "-c", _RETIRE_THE_HOUSE)
        self.tokens = self.manage("shell", "-c", _ADD_OWNERS.format(count=owners))[-owners:]
        self.database = sqlite3.connect(self.data / "snowpit.sqlite3", 30, isolation_level=None)

    def number(self, query: str) -> float:
        return self.database.execute(query).fetchone()[0]

    def unsettle(self) -> None:
        """A ladder that has settled goes idle, so this keeps its ratings wanting."""
        self.database.execute("UPDATE ratings_rating SET games = 1000, own_margin = 100")


@contextmanager
def site_in_process(postgresql: bool = False) -> Iterator[None]:
    """Loads Django here, on a new site that is then thrown away."""
    with ExitStack() as stack:
        os.environ["SNOWPIT_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
        if postgresql:
            os.environ.update(stack.enter_context(PostgreSQL()).environment)
        load_django()
        from snowpit.maintenance.preparation import prepare

        prepare()
        yield


def cpu_seconds(*roots: psutil.Process) -> float:
    """Of these processes and all below them, those that have ended and been reaped included."""
    total = 0.0
    for root in roots:
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total
