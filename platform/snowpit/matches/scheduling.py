"""Keeping the queue of ladder matches short, so that each is chosen on fresh results."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from arena.ratings.matchmaking import MOST_FRUITLESS
from snowpit.bots.models import HOUSE_LANGUAGE
from snowpit.matches import shares
from snowpit.matches.models import Match, Seat
from snowpit.matches.order import LIGHT_USE_SECONDS, Priority
from snowpit.matches.planning import QUICK, Planner
from snowpit.matches.queue import queue_drafts
from snowpit.operations.selectors import live_workers
from snowpit.pages.prepared import prepared
from snowpit.ratings.models import Entry

HELD_UP_AFTER = timedelta(seconds=10)
# With this many waiting, for a retry or for their owners' turns, more would help nobody.
MOST_HELD_UP = 20


class Queued(NamedTuple):
    sponsor: int
    priority: int
    is_retry: bool
    is_held_up: bool


def fill_queue() -> int:
    """Keep a match ready for each worker, and as many in each lane of newcomers. Gives how many.

    One that is held up takes no room, or its owner would hold up the whole ladder with it.
    """
    workers, queued = live_workers().count(), [Queued(*row) for row in _queued()]
    if not workers or sum(match.is_retry for match in queued) >= MOST_HELD_UP:
        return 0
    routine = [match for match in queued if match.priority == Priority.ROUTINE]
    held_up = [match.sponsor for match in routine if match.is_held_up]
    room = workers + min(len(held_up), MOST_HELD_UP) - len(routine)
    # Planning costs much the same for one match as for a hundred.
    if room < workers / 4:
        room = 0
    lanes = {lane: workers - _urgent_in(lane, queued) for lane in _lanes_with_newcomers()}
    if max([room, *lanes.values()]) <= 0:
        return 0
    planner = Planner()
    drafts = [draft for lane, free in lanes.items() for draft in planner.draft(free, lane)]
    drafts += planner.draft(room - len(drafts), Priority.ROUTINE, except_for=set(held_up))
    return len(queue_drafts(drafts)) if drafts else 0


@prepared
def _queued() -> QuerySet[Any, Any]:
    queued = Match.objects.filter(status=Match.Status.QUEUED, purpose=Match.Purpose.LADDER)
    retry = Q(due_at__gt=Now())
    held_up = retry | Q(due_at__lt=Now() - HELD_UP_AFTER) | Q(paused_attempt__gt=0)
    rows = queued.annotate(retry=retry, held_up=held_up)
    return rows.values_list("sponsor", "priority", "retry", "held_up")


def _urgent_in(lane: Priority, queued: list[Queued]) -> int:
    keys = [shares.share_key(match.sponsor) for match in queued if match.priority == lane]
    used = shares.used_lately(keys)
    return sum(used[key] < LIGHT_USE_SECONDS for key in keys)


def _lanes_with_newcomers() -> list[Priority]:
    speeds = {bool(quick) for (quick,) in _speeds_of_newcomers()}
    lanes = {True: Priority.FIRST_RATED, False: Priority.SLOW_FIRST_RATED}
    return [lane for quick, lane in lanes.items() if quick in speeds]


@prepared
def _speeds_of_newcomers() -> QuerySet[Any, Any]:
    """Those are uploads in play that have had no rated game, and have none on its way."""
    # Asked once from the matches' side: for each entry, SQLite would read all of its history.
    unplayed = Match.objects.filter(status__in=["queued", "running"])
    coming = Seat.objects.filter(match__in=unplayed).exclude(rating=None).values("rating")
    in_play = Entry.objects.filter(
        listed=True, season__closed_at=None, season__ladder__is_open=True
    )
    new = in_play.filter(rating__games=0, rating__fruitless__lt=MOST_FRUITLESS)
    new = new.exclude(rating__in=coming)
    uploads = new.exclude(submission__language=HOUSE_LANGUAGE).annotate(quick=QUICK)
    return uploads.values_list("quick").distinct()
