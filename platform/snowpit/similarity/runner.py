"""The scheduler's chore of making reports, one at a time, in a process that holds up no other."""

import atexit
import logging
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from django.db.models import F, Q
from django.utils import timezone

from arena.similarity import Job, Ranking
from snowpit.bots.cache import scratch_folder
from snowpit.operations.models import Flag
from snowpit.similarity.given import given_on
from snowpit.similarity.models import Report
from snowpit.similarity.programs import compared_on, programs
from snowpit.similarity.reports import basis_of

log = logging.getLogger(__name__)

HOLD = timedelta(minutes=3)
MOST_SECONDS = 3600
BUSY_PAUSE, IDLE_PAUSE = 0.5, 3.0


class _Making:
    def __init__(self, report: Report) -> None:
        self.row, self._began = Report.objects.filter(pk=report.pk), time.monotonic()
        compared = compared_on(report.ladder)
        self._basis = basis_of(report.ladder, compared)
        job = Job(programs(compared), list(given_on(report.ladder)))
        with ExitStack() as stack:
            folder = stack.enter_context(scratch_folder())
            (folder / "job").write_bytes(msgspec.msgpack.encode(job))
            self._ranking = folder / "ranking"
            command: list[str | Path] = [
                sys.executable,
                "-P",
                "-m",
                "arena.similarity",
                folder / "job",
                self._ranking,
            ]
            self._process = stack.enter_context(subprocess.Popen(command, start_new_session=True))
            stack.callback(self._process.kill)
            self.close = stack.pop_all().close

    def is_done(self) -> bool:
        if self._process.poll() is None:
            if time.monotonic() - self._began > MOST_SECONDS:
                raise TimeoutError(f"It was not done in {MOST_SECONDS} s.")
            self.row.filter(held_until__lt=timezone.now() + HOLD / 2).update(held_until=_later())
            return False
        if self._process.returncode:
            raise ChildProcessError(f"It ended with status {self._process.returncode}.")
        ranking = msgspec.msgpack.decode(self._ranking.read_bytes(), type=Ranking)
        self.row.update(
            is_wanted=False,
            held_until=None,
            basis=self._basis,
            stored_ranking=msgspec.to_builtins(ranking),
            made_at=timezone.now(),
        )
        return True


class ReportRunner:
    def __init__(self) -> None:
        self._report: Report | None = None
        self._making: _Making | None = None
        atexit.register(self._let_go)

    def advance(self) -> float:
        """Gives the seconds until it is next wanted."""
        self._report = report = self._report or _claim()
        if report is None:
            return IDLE_PAUSE
        try:
            self._making = self._making or _Making(report)
            if self._making.is_done():
                self._let_go()
        except Exception as error:
            self._let_go()
            log.exception("The report on similarity for ladder=%d failed", report.ladder_id)
            failed = {"is_wanted": False, "held_until": None, "failed_at": timezone.now()}
            Report.objects.filter(pk=report.pk).update(**failed)
            text = f"Its report on similarity met an error, which is in the log: {error!r}"
            Flag.raise_once(f"similarity/{report.ladder_id}", report.ladder_id, text)
        return BUSY_PAUSE

    def _let_go(self) -> None:
        if self._making:
            self._making.close()
        self._report = self._making = None


def _claim() -> Report | None:
    """The one that has waited longest for a new ranking, so that no ladder shuts out another."""
    free = Report.objects.filter(
        Q(held_until=None) | Q(held_until__lt=timezone.now()), is_wanted=True
    )
    report = free.defer("stored_ranking").order_by(F("made_at").asc(nulls_first=True)).first()
    return report if report and free.filter(pk=report.pk).update(held_until=_later()) else None


def _later() -> datetime:
    return timezone.now() + HOLD
