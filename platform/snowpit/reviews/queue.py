"""The queue of reviews. As in `matches.queue`, any process may die at any time.

queued --claim--> running --findings--> finished
   ^                 |
   +---- release ----+-- too many failures --> failed, until someone asks again
"""

import gzip
import logging
from collections.abc import Collection
from datetime import timedelta
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.db.models.functions import Now

from arena import review as arena_review
from snowpit.matches import queue as match_queue
from snowpit.matches.order import Priority, Ticket, in_order
from snowpit.operations.equipment import Equipment
from snowpit.operations.selectors import offered_masters
from snowpit.pages.prepared import has_passed, prepared
from snowpit.reviews.models import ALLOWED, Review

log = logging.getLogger(__name__)
Status = Review.Status

MOST_FAILURES = 3
PATIENCE = timedelta(days=1)
OUR_ERROR = "An error of ours stopped the review."
NEVER_TAKEN = "No worker took the review within a day."


def tickets(games: Collection[str]) -> list[Ticket]:
    """For the waiting reviews of these games, the one that has waited longest first."""
    return [
        Ticket(pk, attempt, Priority.REVIEW, sponsor, event="", languages=[])
        for pk, attempt, sponsor, game in _waiting()
        if game in games
    ]


def count_waiting() -> int:
    """Those that some worker can take."""
    return len(tickets(offered_masters())) if _waiting() else 0


@prepared
def _waiting() -> QuerySet[Any, Any]:
    due = Review.objects.filter(ALLOWED, status=Status.QUEUED, due_at__lte=Now())
    return due.order_by("due_at", "pk").values_list("pk", "attempt", "sponsor", "match__game")


def claim(worker: str, equipment: Equipment) -> Review | None:
    """Take the first review that this worker can run, unless a match comes before it."""
    while reviews := tickets(equipment.masters):
        _, first = in_order([*match_queue.contenders(equipment.abilities), *reviews])[0]
        if first.priority != Priority.REVIEW:
            break
        row, attempt = Review.objects.filter(pk=first.pk), first.attempt + 1
        won = row.filter(status=Status.QUEUED, attempt=first.attempt).update(
            status=Status.RUNNING, attempt=attempt, worker=worker, due_at=match_queue.lease_end()
        )
        # Read back by attempt, in case the claim has been lost and retaken already.
        if won and (review := row.filter(attempt=attempt).first()):
            return review
    return None


def renew(review: Review) -> bool:
    return bool(_still_claimed(review).update(due_at=match_queue.lease_end()))


def release(review: Review) -> None:
    """Hand back a review with which nothing is wrong."""
    _still_claimed(review).update(status=Status.QUEUED, due_at=Now())


def finish(review: Review, findings: arena_review.Review) -> None:
    packed = gzip.compress(msgspec.json.encode(findings))
    _still_claimed(review).update(status=Status.FINISHED, packed_findings=packed)


def give_up(review: Review, reason: str) -> None:
    _still_claimed(review).update(status=Status.FAILED, reason=reason)


def fail(review: Review, error: str, claimed: QuerySet[Review] | None = None) -> None:
    """Void this attempt. There will be another, unless that keeps happening."""
    failures = review.failures + 1
    again = {"status": Status.QUEUED, "due_at": match_queue.retry_time(review.failures)}
    then = again if failures < MOST_FAILURES else {"status": Status.FAILED, "reason": OUR_ERROR}
    if (_still_claimed(review) if claimed is None else claimed).update(failures=failures, **then):
        log.warning("match=%d review=%d %s: %s", review.match_id, review.pk, then["status"], error)


def free_expired_leases() -> None:
    if not any(has_expired for _, has_expired in _leases()):
        return
    expired = Review.objects.filter(status=Status.RUNNING, due_at__lt=Now())
    for review in expired:
        error = f"The worker {review.worker} stopped renewing its lease."
        fail(review, error, expired.filter(pk=review.pk, attempt=review.attempt))


def drop_unclaimed() -> None:
    """Or reviews that no worker can run would count against their askers for good."""
    old = Review.objects.filter(status=Status.QUEUED, due_at__lt=Now() - PATIENCE)
    old.update(status=Status.FAILED, reason=NEVER_TAKEN)


def busy_workers() -> list[str]:
    return [worker for worker, _ in _leases()]


@prepared
def _leases() -> QuerySet[Any, Any]:
    return Review.objects.filter(status=Status.RUNNING).values_list("worker", has_passed("due_at"))


def _still_claimed(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, status=Status.RUNNING, attempt=review.attempt)
