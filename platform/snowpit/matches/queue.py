"""The queue of matches. Every change is a conditional UPDATE, so any process may die at any time.

    queued --claim--> running --result--> finished
       ^                 |
       +- pause, release +---- too many failures --> failed

A match with no result can be cancelled, and a finished one voided. So is one whose game fails: see
`game_errors`.

Leases go by the database's clock, which is the only one that all machines share.
"""

import json
import logging
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, Expression, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from arena.games.registry import add_on_for
from arena.house import stand_in
from arena.house.absence import MASTERS
from snowpit.bots.models import Submission
from snowpit.ladders.models import Ladder
from snowpit.matches.models import UNPLAYED, Match, Seat
from snowpit.matches.order import Priority, Ticket, in_order, tickets
from snowpit.operations.broker import wake_workers
from snowpit.operations.models import Flag, abilities
from snowpit.pages.prepared import has_passed, prepared

log = logging.getLogger(__name__)
Purpose = Match.Purpose
Status = Match.Status

MOST_FAILURES = 8
_PRIORITIES = {Purpose.TRIAL: Priority.TRIAL, Purpose.CHALLENGE: Priority.CHALLENGE}
_TRIAL_OVERDUE = timedelta(minutes=10)
_STOPPING = Q(status=Status.CANCELLED, due_at__gt=Now())
_TRIES_A_READING = 20
_ROUTINE_READ = 30
"""More than can be held up at once."""

Draft = tuple[Match, Sequence[Seat]]


def draft_match(ladder: Ladder, purpose: Purpose, seats: Sequence[Seat], **more: Any) -> Draft:
    """An unsaved match under the ladder's conditions, between the unsaved `seats`."""
    programs = [seat.submission for seat in seats if not seat.submission.is_house]
    add_ons = filter(None, [add_on_for(ladder.game)])
    fields = {
        **ladder.conditions(),
        "rules": ladder.game_rules.rules,
        "priority": _PRIORITIES.get(purpose, Priority.ROUTINE),
        "languages": sorted(abilities((each.language for each in programs), add_ons=add_ons)),
    }
    if "stand_in" not in more:
        fields["stand_in"] = stand_in(ladder.game_rules).digest
    return Match(ladder=ladder, purpose=purpose, **fields | more), seats


@transaction.atomic
def queue_drafts(drafts: Sequence[Draft]) -> list[Match]:
    _ask_for_masters(drafts)
    matches = Match.objects.bulk_create(match for match, _ in drafts)
    for match, seats in drafts:
        for entrant, seat in enumerate(seats):
            seat.match, seat.entrant = match, entrant
    Seat.objects.bulk_create(seat for _, seats in drafts for seat in seats)
    return matches


def _ask_for_masters(drafts: Sequence[Draft]) -> None:
    """So that only a worker that has compiled the master claims its matches."""
    # The planner's seats have only a submission's id and language.
    house = {
        seat.submission.pk for _, seats in drafts for seat in seats if seat.submission.is_house
    }
    found = Submission.objects.filter(pk__in=house, bot__name__in=MASTERS)
    masters = set(found.values_list("pk", flat=True))
    for match, seats in drafts:
        if any(seat.submission.pk in masters for seat in seats):
            match.languages = sorted(abilities(match.languages, [match.game]))


def queue_match(ladder: Ladder, purpose: Purpose, seats: Sequence[Seat], **more: Any) -> Match:
    return queue_drafts([draft_match(ladder, purpose, seats, **more)])[0]


def queue_trial(submission: Submission) -> Match:
    """It goes ahead of its owner's earlier uploads, unless one of those is overdue.

    A tournament waits for the uploads that came on time, so later ones must not starve them.
    """
    bot = submission.bot
    earlier = Match.objects.filter(status__in=UNPLAYED, purpose=Purpose.TRIAL, sponsor=bot.owner)
    overdue = earlier.filter(created_at__lt=timezone.now() - _TRIAL_OVERDUE).exists()
    earlier.filter(priority=Priority.TRIAL).update(priority=Priority.EARLIER_TRIAL)
    priority = Priority.EARLIER_TRIAL if overdue else Priority.TRIAL
    transaction.on_commit(wake_workers)
    seats = [Seat(submission=submission)]
    return queue_match(
        bot.ladder, Purpose.TRIAL, seats, deals=0, sponsor=bot.owner, priority=priority
    )


def waiting() -> QuerySet[Match]:
    """One person's practice runs take turns, so they never hold more than one worker."""
    earlier = _runs_in_hand().filter(sponsor=OuterRef("sponsor"))
    has_turn = ~Q(purpose=Purpose.PRACTICE) | ~Exists(earlier)
    return Match.objects.filter(has_turn, status=Status.QUEUED, due_at__lte=Now())


def count_waiting() -> int:
    return len(_waiting_ids())


@prepared
def _waiting_ids() -> QuerySet[Any, Any]:
    return waiting().values_list("pk")


def awaits_its_turn(run: Match) -> bool:
    return _runs_in_hand().filter(sponsor=run.sponsor_id).exists()


def _runs_in_hand() -> QuerySet[Match]:
    """A build cannot be interrupted, so a run that was stopped is among them until `let_go`."""
    return Match.objects.filter(Q(status=Status.RUNNING) | _STOPPING, purpose=Purpose.PRACTICE)


def queued_short_runs() -> set[int]:
    return {pk for (pk,) in _short_runs()}


@prepared
def _short_runs() -> QuerySet[Any, Any]:
    return Match.objects.filter(status=Status.QUEUED, priority=Priority.SHORT_RUN).values_list("pk")


def playable(matches: QuerySet[Match], languages: Collection[str]) -> list[Ticket]:
    offered = set(languages)
    return [ticket for ticket in tickets(matches) if offered.issuperset(ticket.languages)]


def claim(worker: str, languages: Collection[str]) -> Match | None:
    """Take the first match in the order that this worker can play."""
    while candidates := contenders(languages):
        for _, (pk, attempt, *_) in in_order(candidates)[:_TRIES_A_READING]:
            claimed = {"status": Status.RUNNING, "attempt": attempt + 1, "worker": worker}
            won = waiting().filter(pk=pk, attempt=attempt).update(**claimed, due_at=lease_end())
            # Read back by attempt, in case the claim has been lost and retaken already.
            if won and (match := Match.objects.filter(pk=pk, attempt=attempt + 1).first()):
                return match
    return None


def contenders(languages: Collection[str]) -> list[Ticket]:
    """The planner chose the routine ladder matches fairly, so the oldest few stand for them all."""
    offered = set(languages)
    first = [Ticket._make([*row[:-1], json.loads(row[-1])]) for row in _first_waiting()]
    found = [ticket for ticket in first if offered.issuperset(ticket.languages)]
    return found or (playable(waiting(), languages) if first else [])


@prepared
def _first_waiting() -> QuerySet[Any, Any]:
    routine = Q(purpose=Purpose.LADDER, priority=Priority.ROUTINE)
    oldest = waiting().filter(routine).order_by("due_at", "pk")[:_ROUTINE_READ]
    first = waiting().filter(~routine | Q(pk__in=oldest.values("pk")))
    return first.order_by("due_at", "pk").values_list(*Ticket._fields)


def still_claimed(match: Match) -> QuerySet[Match]:
    """The match's row, or no row if this attempt's claim no longer stands."""
    return Match.objects.filter(pk=match.pk, status=Status.RUNNING, attempt=match.attempt)


def renew(match: Match) -> bool:
    """Extend the lease, and say how far the match has got."""
    progress = {"games_done": match.games_done, "seconds": match.seconds}
    if still_claimed(match).update(due_at=lease_end(), **progress):
        return True
    _stopping(match).update(due_at=lease_end())
    return False


def let_go(match: Match) -> None:
    """Its worker has finished with it, if it was cancelled meanwhile."""
    _stopping(match).update(due_at=Now())


def _stopping(match: Match) -> QuerySet[Match]:
    return Match.objects.filter(_STOPPING, pk=match.pk, attempt=match.attempt)


def release(match: Match) -> None:
    """Hand back a match with which nothing is wrong."""
    still_claimed(match).update(status=Status.QUEUED, due_at=Now())


def fail(match: Match, error: str, claimed: QuerySet[Match] | None = None) -> None:
    """Void this attempt. The same seed and table play again later, unless that keeps happening."""
    failures = match.failures + 1
    status = Status.QUEUED if failures < MOST_FAILURES else Status.FAILED
    changed = (still_claimed(match) if claimed is None else claimed).update(
        status=status,
        failures=failures,
        error=error.replace("\0", "")[-4000:],
        due_at=retry_time(match.failures),
    )
    if changed:
        log.warning("match=%d attempt=%d %s: %s", match.pk, match.attempt, status, error)
        _flag_bots_that_keep_voiding(match)


def put_off(match: Match, error: str) -> None:
    """Void this attempt for want of room or tools. However often, it is never set aside."""
    log.warning("match=%d attempt=%d put off: %s", match.pk, match.attempt, error)
    still_claimed(match).update(
        status=Status.QUEUED,
        failures=max(1, match.failures),
        error=error.replace("\0", "")[-4000:],
        due_at=lease_end(),
    )


def free_expired_leases() -> None:
    if not any(has_expired for _, has_expired in _leases()):
        return
    expired = Match.objects.filter(status=Status.RUNNING, due_at__lt=Now())
    for match in expired.defer("results"):
        error = f"The worker {match.worker} stopped renewing its lease."
        fail(match, error, expired.filter(pk=match.pk, attempt=match.attempt))


def busy_workers() -> list[str]:
    return [worker for worker, _ in _leases()]


@prepared
def _leases() -> QuerySet[Any, Any]:
    return Match.objects.filter(status=Status.RUNNING).values_list("worker", has_passed("due_at"))


def cancel(matches: QuerySet[Match]) -> int:
    """Call off those that have no result. A worker that is playing one finds its claim gone."""
    return matches.filter(status__in=UNPLAYED).update(status=Status.CANCELLED)


def retry(matches: QuerySet[Match]) -> int:
    """Put matches that were set aside back in the queue."""
    set_aside = matches.filter(status=Status.FAILED)
    return set_aside.update(status=Status.QUEUED, failures=0, game_failed=False, due_at=Now())


def retry_time(earlier_failures: int) -> Expression:
    # SQLite writes a sum with more digits than Now(), so Now() + 0 is not yet due at Now().
    return Now() + timedelta(seconds=2**earlier_failures - 1) if earlier_failures else Now()


def lease_end() -> Expression:
    return Now() + timedelta(seconds=settings.LEASE_SECONDS)


def _flag_bots_that_keep_voiding(match: Match) -> None:
    for seat in match.seats.select_related("submission__bot"):
        submission = seat.submission
        recent = submission.seats.order_by("-match").values_list("match__failures", flat=True)[:10]
        if not submission.is_house and (voided := sum(recent)) >= 5:
            Flag.raise_once(
                f"voiding/{submission.pk}",
                submission.bot.ladder_id,
                f"{voided} attempts at the latest matches of {submission} were void. "
                "If other bots' matches finish, this one may be disturbing its worker.",
            )
