"""How the site is doing. It is read from the database, so any web process can say."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Min, QuerySet, Sum
from django.utils import timezone

from snowpit import disk
from snowpit.matches.models import Match
from snowpit.matches.pruning import prunable_bytes
from snowpit.matches.queue import waiting
from snowpit.operations.selectors import live_workers

WINDOW_MINUTES = 5
NO_WORKER = "No worker is running."


@dataclass(frozen=True)
class Health:
    workers: int
    running: int
    queued: dict[str, int]
    """By purpose."""
    longest_wait_seconds: float
    games_per_minute: float
    retrying: int
    set_aside: int
    replay_bytes: int

    @property
    def all_queued(self) -> int:
        return sum(self.queued.values())


def health() -> Health:
    now, matches = timezone.now(), Match.objects
    queued = matches.filter(status=Match.Status.QUEUED)
    lately = matches.filter(finished_at__gt=now - timedelta(minutes=WINDOW_MINUTES))
    lately = lately.exclude(purpose=Match.Purpose.PRACTICE)
    oldest = waiting().aggregate(due=Min("due_at"))["due"] or now
    by_purpose = dict(queued.values_list("purpose").annotate(Count("pk")))
    return Health(
        workers=live_workers().count(),
        running=matches.filter(status=Match.Status.RUNNING).count(),
        queued={purpose: by_purpose.get(purpose, 0) for purpose in Match.Purpose.values},
        longest_wait_seconds=max(0.0, (now - oldest).total_seconds()),
        games_per_minute=lately.aggregate(n=Sum("games", default=0))["n"] / WINDOW_MINUTES,
        retrying=queued.filter(failures__gt=0).count(),
        set_aside=matches.filter(status=Match.Status.FAILED).count(),
        replay_bytes=prunable_bytes(),
    )


def problems() -> list[str]:
    """Why matches cannot finish, in words that anyone may read.

    This machine's disk is asked directly, since a database with no room takes no reports.
    """
    reports = list(live_workers().values_list("obstacle", "withdrawn"))
    broken = (f"A worker's tools for {id} have broken." for _, ids in reports for id in ids)
    found = sorted(set(filter(None, [disk.full_disk(), *(each for each, _ in reports), *broken])))
    return found if found or reports else [NO_WORKER]


def troubled_matches() -> QuerySet[Match]:
    """The latest with a void attempt, whether or not a later one finished."""
    return Match.objects.filter(failures__gt=0).defer("results").order_by("-pk")[:20]
