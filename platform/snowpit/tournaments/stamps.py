"""What a tournament's overview rests on: see `pages.live`."""

import time
from typing import Any

from django.db.models import Count, Exists, Max, OuterRef, QuerySet

from snowpit.accounts.models import Reader
from snowpit.accounts.selectors import own_owners
from snowpit.ladders.selectors import organised_ladders
from snowpit.matches.models import Match
from snowpit.operations.selectors import live_workers
from snowpit.pages.prepared import has_passed, prepared
from snowpit.tournaments.models import Entrant, Extension, Table, Tournament
from snowpit.tournaments.selectors import visible_tournaments

_FORECAST_SECONDS = 60


def overview_basis(reader: Reader, pk: int) -> object:
    if not (found := _tournament(reader, pk)):
        return None
    status, organiser, *_ = found[0]
    entrants, owners = _entrants(pk), _owners(reader)
    if status == Tournament.Status.OPEN:
        # The forecast rests on the whole ladder, and is only a rough guide.
        forecast = time.time() // _FORECAST_SECONDS if organiser else None
        return [found, entrants, owners, _extensions(reader, pk), forecast]
    own = [owner for owner, _ in owners if any(owner == entrant[0] for entrant in entrants)]
    return [found, entrants, own, _tables(pk), _set_aside(pk), _workers()]


@prepared
def _tournament(reader: Reader, pk: int) -> QuerySet[Any, Any]:
    found = visible_tournaments(reader).filter(pk=pk)
    organiser = Exists(organised_ladders(reader).filter(pk=OuterRef("ladder")))
    fields = [field.attname for field in Tournament._meta.concrete_fields if field.name != "status"]
    return found.values_list("status", organiser, has_passed("deadline"), *fields)


@prepared
def _entrants(tournament: int) -> QuerySet[Any, Any]:
    entrants = Entrant.objects.filter(tournament=tournament).order_by("pk")
    return entrants.values_list("owner", "owner__name", "submission__bot__name", "status", "reason")


@prepared
def _owners(reader: Reader) -> QuerySet[Any, Any]:
    return own_owners(reader).values_list("pk", "name")


@prepared
def _extensions(reader: Reader, tournament: int) -> QuerySet[Any, Any]:
    own = Extension.objects.filter(tournament=tournament, owner__in=own_owners(reader))
    return own.order_by("pk").values_list("owner", "deadline", has_passed("deadline"))


@prepared
def _tables(tournament: int) -> QuerySet[Any, Any]:
    """A result is never changed: its table is struck, and another made."""
    standing = Table.objects.filter(tournament=tournament, struck=False).values("tournament")
    return standing.annotate(Count("pk"), Max("pk"), Count("match"), Count("result"))


@prepared
def _set_aside(tournament: int) -> QuerySet[Any, Any]:
    failed = Match.objects.filter(status=Match.Status.FAILED)
    tables = Table.objects.filter(tournament=tournament, match__in=failed)
    return tables.order_by("pk").values_list("pk")


@prepared
def _workers() -> QuerySet[Any, Any]:
    """The time that is left depends on them."""
    return live_workers().order_by("pk").values_list("pk")
