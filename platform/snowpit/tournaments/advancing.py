"""The scheduler's part: whatever is due in each tournament. To do it twice is harmless."""

import logging
import time

from django.db import Error, transaction
from django.db.models import Q
from django.utils import timezone

from snowpit.errors import Refused
from snowpit.matches.models import Match
from snowpit.tournaments import starting, tables
from snowpit.tournaments.entering import take_out
from snowpit.tournaments.models import Entrant, Table, Tournament

log = logging.getLogger(__name__)
Status = Tournament.Status

BUSY_PAUSE = 0.25
IDLE_PAUSE = 2.0


def advance_tournaments() -> float:
    """Gives the seconds until it is next wanted."""
    began, now = time.monotonic(), timezone.now()
    voided = Table.objects.filter(struck=False, match__status=Match.Status.VOID)
    to_qualify = Q(entry=Tournament.Entry.STANDINGS, qualified_at=None, deadline__lte=now)
    due = Tournament.objects.filter(
        Q(status__in=[Status.RUNNING, Status.PAUSED])
        | Q(Q(starts_at__lte=now) | to_qualify, status=Status.OPEN)
        | Q(status=Status.FINISHED, pk__in=voided.values("tournament"))
    )
    busy = False
    for tournament in due.select_related("ladder").order_by("pk"):
        try:
            advance(tournament)
        except Error:
            raise
        except Exception:  # one tournament's trouble must not hold up the others
            log.exception("tournament=%d could not advance", tournament.pk)
        busy |= tournament.status == Status.RUNNING
    # However large a tournament is, its ladder is locked for a small part of the time.
    return max(BUSY_PAUSE if busy else IDLE_PAUSE, 4 * (time.monotonic() - began))


@transaction.atomic
def advance(tournament: Tournament) -> None:
    tournament.lock()
    if tournament.status == Status.OPEN:
        _open_on_time(tournament)
    elif tournament.status != Status.CANCELLED:
        played, voided = tables.take_results(tournament), tables.replace_voided(tournament)
        if voided or tables.is_review_due(tournament, played):
            tables.review(tournament)
    if tournament.is_under_way:
        _take_out_those_who_cannot_play(tournament)
    if tournament.status == Status.RUNNING:
        tables.queue_tables(tournament)
    elif tournament.status == Status.PAUSED:
        tables.park(tournament)  # a worker may have handed one back


def _open_on_time(tournament: Tournament) -> None:
    now = timezone.now()
    closed = tournament.deadline <= now
    if tournament.has_yet_to_qualify and closed and not starting.awaits_trials(tournament):
        starting.qualify(tournament)
    if tournament.starts_at and tournament.starts_at <= now:
        try:
            starting.start(tournament)
        except Refused as refusal:
            if tournament.notice != str(refusal):
                tournament.notice = str(refusal)
                tournament.save(update_fields=["notice"])


def _take_out_those_who_cannot_play(tournament: Tournament) -> None:
    playing = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    for entrant in playing.filter(submission__bot__disqualified=True):
        reason = "Its bot was disqualified from the ladder."
        take_out(entrant, Entrant.Status.DISQUALIFIED, reason, by=None)
    for entrant in playing.filter(submission__archive=""):
        take_out(entrant, Entrant.Status.WITHDRAWN, "Its account was deleted.", by=None)
