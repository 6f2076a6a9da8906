"""Keeping the games of a match that gives way, for the attempt that goes on with it.

They are in a file of their own, which no page reads, so nothing is seen before the match ends.
"""

import gzip
from contextlib import suppress

import msgspec
from django.db.models.functions import Now

from snowpit import store
from snowpit.matches import queue
from snowpit.matches.files import paused_file
from snowpit.matches.models import GameResult, Match


class SeatProgress(msgspec.Struct):
    """One entrant's totals."""

    records: list[bytes] = []
    faults: int = 0
    peak_memory: int = 0
    cpu_us: int = 0
    playing_seconds: float = 0
    starting_seconds: float = 0
    starts: int = 0


class Progress(msgspec.Struct):
    """The games so far, encoded as they end so that a long match holds little memory."""

    deals: int
    seats: list[SeatProgress]
    seconds: float = 0
    results: list[GameResult] = []
    replays: list[bytes] = []


def saved_progress(match: Match) -> Progress:
    """With the file gone, as after a restore, it starts again: none of it had been counted."""
    if match.paused_attempt:
        with suppress(FileNotFoundError):
            packed = store.get(paused_file(match, match.paused_attempt))
            return msgspec.msgpack.decode(gzip.decompress(packed), type=Progress)
    return Progress(match.deals, [SeatProgress() for _ in range(match.players)])


def pause(match: Match, progress: Progress) -> None:
    """Store its games, and put it at the back of the queue."""
    if not progress.results:
        queue.release(match)
        return
    name = paused_file(match, match.attempt)
    store.put(name, gzip.compress(msgspec.msgpack.encode(progress), compresslevel=1))
    paused = queue.still_claimed(match).update(
        status=Match.Status.QUEUED,
        due_at=Now(),
        paused_attempt=match.attempt,
        games_done=match.games_done,
        seconds=match.seconds,
        # Only failures in a row set a match aside, however long it is.
        failures=min(match.failures, 1),
    )
    if not paused:
        store.delete(name)
    elif match.paused_attempt:
        store.delete(paused_file(match, match.paused_attempt))
