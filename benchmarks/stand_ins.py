"""Workers that claim and store as real ones do, and play nothing. Django must be loaded."""

import time
from collections import deque
from itertools import product
from random import Random

from django.db.models.functions import Now

from snowpit.matches import queue
from snowpit.matches.models import GameResult, Match
from snowpit.matches.outcome import Outcome
from snowpit.matches.pausing import saved_progress
from snowpit.matches.results import store_outcome
from snowpit.matches.stints import Stint
from snowpit.operations.models import Worker
from snowpit.ratings.models import Rating

MATCH_SECONDS = 3.0
GAME_SECONDS = 0.02
"""For each seat. A match of that length then has about 36 games."""
_REPORT_SECONDS = 5


def prepare(workers: int) -> None:
    offer = {"python": {"title": "Python", "version": "3"}}
    Worker.objects.bulk_create(
        Worker(name=f"stand-in {number}", languages=offer, seen_at=Now())
        for number in range(workers)
    )
    Rating.objects.update(game_seconds=GAME_SECONDS)


def work(workers: int, start: float, end: float) -> tuple[int, float, float]:
    """As that many workers. Gives the matches stored, the seconds spent unfed, and the CPU time."""
    held: deque[tuple[float, Match, Stint]] = deque()
    stored, unfed, cpu_before, reported, rng = 0, 0.0, 0.0, 0.0, Random()
    while (now := time.time()) < end:
        if now < start:
            stored, unfed, cpu_before = 0, 0.0, time.process_time()
        if now - reported > _REPORT_SECONDS:
            Worker.objects.update(seen_at=Now())
            reported = now
        if due := bool(held) and held[0][0] <= now:
            stored += _store(*held.popleft()[1:], rng)
        if len(held) < workers and (match := queue.claim("stand-in", ["python"])):
            held.append((time.time() + MATCH_SECONDS, match, Stint(match, ["python"])))
        elif not due:
            time.sleep(0.01)
            unfed += (workers - len(held)) * (time.time() - now)
    return stored, unfed, time.process_time() - cpu_before


def _store(match: Match, stint: Stint, rng: Random) -> bool:
    outcome = Outcome(
        match, list(match.seats.select_related("submission__bot")), saved_progress(match)
    )
    progress, seats = outcome.progress, list(range(match.players))
    for rotation, deal in product(seats, range(match.deals)):
        ranks = [1 + place for place in rng.sample(seats, len(seats))]
        progress.results.append(
            GameResult(
                deal=deal, rotation=rotation, seating=seats, scores=ranks, ranks=ranks, faults=[]
            )
        )
    progress.replays.append(b"{}")
    for seat in progress.seats:
        seat.playing_seconds = GAME_SECONDS * len(progress.results)
    outcome.finish()
    stint.charge()
    return store_outcome(outcome)
