"""What the page of an unfinished match rests on: see `pages.live`."""

from typing import Any

from django.db.models import Exists, QuerySet

from snowpit.accounts.models import Reader
from snowpit.matches.models import Match, Seat
from snowpit.matches.notices import recent_notice
from snowpit.matches.selectors import cancellable_matches, visible_matches
from snowpit.matches.waits import wait_for_any
from snowpit.pages.prepared import prepared

UNFINISHED = (Match.Status.QUEUED, Match.Status.RUNNING)


def match_basis(reader: Reader, pk: int) -> object:
    if not (found := _match(reader, pk)):
        return None
    waiter = ["match", pk, found[0][:2]]
    notice = recent_notice(waiter, lambda: wait_for_any(Match.objects.filter(pk=pk)))
    return [found, _names(pk), notice]


@prepared
def _match(reader: Reader, pk: int) -> QuerySet[Any, Any]:
    found = visible_matches(reader).filter(pk=pk, status__in=UNFINISHED)
    may_cancel = Exists(cancellable_matches(reader).filter(pk=pk))
    titles = ("ladder__title", "table__tournament__title")
    return found.values_list("status", "games_done", "error", *titles, may_cancel)


@prepared
def _names(match: int) -> QuerySet[Any, Any]:
    seats = Seat.objects.filter(match=match).order_by("entrant")
    return seats.values_list("submission__bot__name", "submission__bot__owner__name")
