"""A worker: woken through Celery, it claims matches and reviews until none is left.

It does one at a time, on one core. Another thread renews its lease and reports in.
"""

import logging
import os
import secrets
import socket
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Thread

from celery.exceptions import SecurityWarning
from celery.worker import state
from django.conf import settings
from django.db import Error, connection
from django.db.models.functions import Now

from arena.game_errors import GameError
from sandbox import SandboxError
from snowpit import disk
from snowpit.background.loops import repeat
from snowpit.background.obstacles import STORE_FAILS, find_obstacle, is_obstacle
from snowpit.bots.cache import tidy, trim
from snowpit.bots.workspace import drop_erased_bots
from snowpit.matches import queue
from snowpit.matches.game_errors import void_for_game_error
from snowpit.matches.models import Match
from snowpit.matches.pausing import pause
from snowpit.matches.playing import Interrupted, play
from snowpit.matches.results import store_outcome
from snowpit.matches.stints import Stint
from snowpit.operations.broker import WAKE_UP, app
from snowpit.operations.equipment import Equipment
from snowpit.operations.models import Worker
from snowpit.reviews import queue as review_queue
from snowpit.reviews.models import Review
from snowpit.reviews.running import run_review

log = logging.getLogger(__name__)


class MatchWorker:
    def __init__(self, equipment: Equipment, stopping: Callable[[], bool] = lambda: False) -> None:
        self.name = f"{socket.gethostname()[:80]}-{os.getpid()}-{secrets.token_hex(2)}"
        self._equipment = equipment
        self._stopping = stopping
        self._match: Match | None = None
        self._review: Review | None = None
        self._lost: Match | Review | None = None
        self._obstacle = ""

    def play_waiting_matches(self) -> None:
        try:
            while not self._stopping() and self.play_one():
                pass
        except Error as error:
            log.error("The database failed, so any match in hand will be played again: %s", error)
            connection.close()

    def play_one(self) -> bool:
        """A match or a review. False if nothing was waiting, or nothing could be finished."""
        if self._obstacle or disk.full_disk():
            return False
        if review := review_queue.claim(self.name, self._equipment):
            self._run(review)
            return True
        self._match = match = queue.claim(self.name, self._equipment.abilities)
        if match is None:
            return False
        reviews = partial(review_queue.tickets, self._equipment.masters)
        stint = Stint(match, self._equipment.abilities, reviews)
        try:
            try:
                outcome = play(match, self._equipment, self._checkpoint, stint.should_give_way)
            finally:
                stint.charge()
            if not outcome.finished:
                pause(match, outcome.progress)
            elif store_outcome(outcome):
                details = (match.pk, match.purpose, match.games, match.seconds)
                log.info("match=%d purpose=%s games=%d seconds=%.1f", *details)
        except GameError as error:
            void_for_game_error(match, error)
        except Exception as error:
            if not connection.in_atomic_block:
                connection.close()
            if is_obstacle(error):
                self._stand_by(match, error)
            elif isinstance(error, SandboxError) and self._equipment.broken(match.languages):
                queue.put_off(match, traceback.format_exc())
            else:
                queue.fail(match, traceback.format_exc())
        finally:
            self._match = None
        if match.purpose == Match.Purpose.PRACTICE:
            queue.let_go(match)
        return True

    def _run(self, review: Review) -> None:
        self._review = review
        try:
            run_review(review, self._checkpoint)
        finally:
            self._review = None

    def _stand_by(self, match: Match, error: Exception) -> None:
        """Until `report` finds that files can be stored again."""
        self._obstacle = disk.full_disk() or STORE_FAILS
        if disk.is_for_lack_of_room(error):
            trim(0)
        queue.put_off(match, traceback.format_exc())

    def retry_languages(self) -> float:
        self._equipment.broken(list(self._equipment.withdrawn))
        return 20

    def _checkpoint(self) -> None:
        if (self._match or self._review) is self._lost or self._stopping():
            raise Interrupted

    def report(self) -> float:
        """Gives the seconds until the next report is due."""
        if (match := self._match) and not queue.renew(match):
            self._lost = match
        if (review := self._review) and not review_queue.renew(review):
            self._lost = review
        self._obstacle = find_obstacle(try_store=bool(self._obstacle))
        equipment = self._equipment
        news = {"seen_at": Now(), "obstacle": self._obstacle, "withdrawn": {**equipment.withdrawn}}
        if not Worker.objects.filter(name=self.name).update(**news):
            Worker.objects.create(
                name=self.name,
                sandbox=equipment.sandbox.name if equipment.sandbox else "",
                problem=equipment.problem,
                languages=equipment.languages,
                masters=equipment.masters,
                add_ons=equipment.add_ons,
                **news,
            )
        return float(settings.LEASE_SECONDS / 4)


def serve_as_worker(equipment: Equipment) -> None:
    """Until SIGTERM, which hands back the match in play, with its games so far."""
    worker = MatchWorker(equipment, stopping=lambda: state.should_stop is not None)

    @app.task(name=WAKE_UP)
    def play_waiting_matches() -> None:
        worker.play_waiting_matches()

    def tidy_cache() -> float:
        drop_erased_bots()
        connection.close()  # or each worker would hold a third
        tidy()
        return 300

    # Its advice for root names a flag that we do not have. Bots get none of root's powers.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    stop = Event()
    reporter = Thread(target=repeat, args=(worker.report, stop), daemon=True)
    reporter.start()
    Thread(target=repeat, args=(tidy_cache, stop, 300), daemon=True).start()
    Thread(target=repeat, args=(worker.retry_languages, stop), daemon=True).start()
    try:
        # The solo pool, because prefork stalls between tasks on a broker that is polled.
        app.Worker(
            hostname=worker.name,
            pool="solo",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()
    finally:
        stop.set()
        reporter.join()
        with suppress(Error):
            Worker.objects.filter(name=worker.name).delete()
