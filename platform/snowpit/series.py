"""The life of a series: something that wants matches, a few at a time, and reads their results.

Tournaments, milestones and comparisons are series. Each kind has a `SeriesRunner` that says which
matches it wants and what their results mean. All its state is in rows, changed under the ladder's
lock, so any process may die at any time and a step that is taken twice does no harm.
"""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Self

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Model, QuerySet

from snowpit.bots.models import Submission
from snowpit.ladders.models import Ladder
from snowpit.matches import queue
from snowpit.matches.models import Match, Seat
from snowpit.operations.models import Flag
from snowpit.operations.selectors import live_workers

log = logging.getLogger(__name__)

ANNULLED = [Match.Status.VOID, Match.Status.CANCELLED]
BUSY_PAUSE = 0.25
IDLE_PAUSE = 2.0
WAITING_A_WORKER = 8


class SeriesRunner(ABC):
    purpose: ClassVar[Match.Purpose]

    def __init__(self, row: Model, ladder: Ladder) -> None:
        self._row = row
        self.ladder = ladder

    @classmethod
    def advance_all(cls) -> float:
        """The scheduler's chore. Gives the seconds until it is next wanted."""
        began = time.monotonic()
        busy = [runner._advance_alone() for runner in cls.live()]
        # However large a series is, its ladder is locked for a small part of the time.
        return max(BUSY_PAUSE if any(busy) else IDLE_PAUSE, 4 * (time.monotonic() - began))

    @transaction.atomic
    def advance(self) -> None:
        self.ladder.lock()
        if not self.refresh():
            return
        if annulled := list(self.matches().filter(status__in=ANNULLED).defer("results")):
            self.forget(annulled)
        self.take_results()
        self.queue_more()

    def queue(self, table: Iterable[Submission], **terms: Any) -> Match:
        seats = [Seat(submission=submission) for submission in table]
        return queue.queue_match(self.ladder, self.purpose, seats, event=self.event, **terms)

    @property
    def event(self) -> str:
        """Its own share of the workers, if it does not use an owner's."""
        return f"{self.purpose}/{self._row.pk}"

    def room(self) -> int:
        """How many more matches it may queue. A few at a time keep the whole queue short."""
        queued = Match.objects.filter(status=Match.Status.QUEUED, event=self.event)
        return WAITING_A_WORKER * max(1, live_workers().count()) - queued.count()

    def cancel(self) -> int:
        """Call off all that has yet to be played."""
        return queue.cancel(self.matches())

    def retry(self) -> int:
        """Queue again all that was set aside after errors of ours."""
        return queue.retry(self.matches())

    def _advance_alone(self) -> bool:
        """Its exception holds up no other series. Gives whether it is waiting for results."""
        try:
            if self.is_due():
                self.advance()
            return self.is_playing()
        except (OperationalError, InterfaceError):
            raise  # the database is down, for all of them
        except Exception as error:
            log.exception("%s=%d could not advance", self.purpose, self._row.pk)
            text = f"The {self.purpose} “{self._row}” met an error, which is in the log: {error!r}"
            Flag.raise_once(f"stuck/{self.purpose}/{self._row.pk}", self.ladder.pk, text)
            return False

    # For each kind to supply. From `refresh` on, the ladder is locked.

    @classmethod
    @abstractmethod
    def live(cls) -> Iterable[Self]:
        """All that may have something to do."""

    def is_due(self) -> bool:
        """A look without the lock, where that spares the ladder's results a wait."""
        return True

    @abstractmethod
    def is_playing(self) -> bool:
        """Whether results are expected soon."""

    @abstractmethod
    def matches(self) -> QuerySet[Match]:
        """Those that it rests on or waits for."""

    @abstractmethod
    def refresh(self) -> bool:
        """Read its row again. False if it is gone, or can change no more."""

    @abstractmethod
    def forget(self, annulled: list[Match]) -> None:
        """Let go of void and cancelled matches, so that `queue_more` replaces them."""

    @abstractmethod
    def take_results(self) -> None:
        """Count what has been played, and see what follows from it."""

    @abstractmethod
    def queue_more(self) -> None:
        """Through `queue`."""
