"""Keeping matches' files within their limits. Results always stay.

Replays share one limit. Bots' private records are as large as their authors make them, so they
count against their own owner's limit and nobody else's.

Both sums are read from indexes that hold only what is still stored.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Sum

from snowpit import store
from snowpit.accounts.models import Owner
from snowpit.matches.files import file_names
from snowpit.matches.models import Match, Seat

BATCH = 200
Row = TypeVar("Row", Match, Seat)


def prune() -> None:
    _prune_replays()
    _prune_records()


def prunable_bytes() -> int:
    return int(_prunable().aggregate(used=Sum("stored_bytes", default=0))["used"])


def record_bytes(owner: Owner | None = None) -> int:
    """One owner's, or everybody's."""
    seats = _recorded().filter(submission__bot__owner=owner) if owner else _recorded()
    return int(seats.aggregate(used=Sum("record_bytes", default=0))["used"])


def _prune_replays() -> None:
    """The oldest matches lose all their files."""
    excess = prunable_bytes() - settings.REPLAY_STORE_MB * 2**20
    oldest = _prunable().only("attempt", "players", "stored_bytes").order_by("pk")
    for batch in _enough_of(oldest, excess, lambda match: match.stored_bytes):
        # Files first, since the database may need the room.
        for match in batch:
            for name in file_names(match):
                store.delete(name)
        with transaction.atomic():
            Match.objects.filter(pk__in=[match.pk for match in batch]).update(stored_bytes=0)
            _recorded().filter(match__in=batch).update(record_bytes=0)


def _prune_records() -> None:
    """An owner's oldest go first, in kept matches too."""
    limit = settings.OWNER_RECORDS_MB * 2**20
    by_owner = _recorded().values_list("submission__bot__owner").annotate(used=Sum("record_bytes"))
    for owner, used in by_owner.filter(used__gt=limit):
        own = _recorded().filter(submission__bot__owner=owner).select_related("match")
        oldest = own.defer("match__results").order_by("match", "entrant")
        for batch in _enough_of(oldest, used - limit, lambda seat: seat.record_bytes):
            for seat in batch:
                store.delete(file_names(seat.match)[1 + seat.entrant])
            pruned = Seat.objects.filter(pk__in=[seat.pk for seat in batch])
            pruned.update(record_bytes=0, over_share=True)


def _enough_of(
    rows: QuerySet[Row], excess: float, size: Callable[[Row], int]
) -> Iterator[list[Row]]:
    """The first rows that make up `excess`. The caller must take each batch out of `rows`."""
    while excess > 0 and (first := list(rows[:BATCH])):
        batch = []
        for row in first:
            if excess > 0:
                batch.append(row)
                excess -= size(row)
        yield batch


def _prunable() -> QuerySet[Match]:
    return Match.objects.filter(stored_bytes__gt=0, keep=False)


def _recorded() -> QuerySet[Seat]:
    return Seat.objects.filter(record_bytes__gt=0)
