"""Who sees what of a tournament. Every page and route starts from here."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.db.models.lookups import In

from arena.tournaments import MOST_ENTRANTS, Record, Result, Seating
from snowpit.accounts.models import Owner, Reader
from snowpit.accounts.selectors import own_owners
from snowpit.ladders.selectors import organised_ladders, visible_ladders
from snowpit.matches.models import Match
from snowpit.tournaments.models import Entrant, Table, Tournament


def visible_tournaments(reader: Reader) -> QuerySet[Tournament]:
    tournaments = Tournament.objects.filter(ladder__in=visible_ladders(reader))
    return tournaments.select_related("ladder")


def organised_tournaments(reader: Reader) -> QuerySet[Tournament]:
    return visible_tournaments(reader).filter(ladder__in=organised_ladders(reader))


def revealed_tournaments(reader: Reader) -> QuerySet[Tournament]:
    """Those whose results the reader may see. Even a draw tells who won the round before."""
    organised = Q(ladder__in=organised_ladders(reader))
    return visible_tournaments(reader).filter(Q(held_back=False) | organised)


def entrants_of(tournament: Tournament) -> QuerySet[Entrant]:
    entrants = tournament.entrants.select_related("owner", "submission__bot")
    return entrants.order_by(F("number").asc(nulls_last=True), "pk")


def inspectable_entrants(reader: Reader) -> QuerySet[Entrant]:
    """Those whose receipt the reader may see, and whom they may withdraw."""
    allowed = Q(owner__in=own_owners(reader)) | Q(tournament__in=organised_tournaments(reader))
    entrants = Entrant.objects.filter(allowed, tournament__in=visible_tournaments(reader))
    return entrants.select_related("owner", "tournament__ladder", "submission__bot")


def owners_on_the_ladder(tournament: Tournament) -> QuerySet[Owner]:
    """The owners with a bot on its ladder, to whom an organiser may give an extension."""
    bots = tournament.ladder.bots.filter(owner=OuterRef("pk"))
    return Owner.objects.filter(Exists(bots)).exclude(kind=Owner.Kind.HOUSE).order_by("name")


def deadline_for(tournament: Tournament, owner: Owner) -> datetime:
    extension = tournament.extensions.filter(owner=owner).first()
    return max(tournament.deadline, extension.deadline) if extension else tournament.deadline


def last_deadline(tournament: Tournament) -> datetime:
    return max([tournament.deadline, *tournament.extensions.values_list("deadline", flat=True)])


def standing_tables(tournament: Tournament) -> QuerySet[Table]:
    return tournament.tables.filter(struck=False).order_by("round", "number")


def tables_resting_on(table: Table) -> QuerySet[Table]:
    """Those that must be drawn again if its result is annulled."""
    tournament = table.tournament
    first = tournament.format_rules.first_round_resting_on(tournament.plan, table.round)
    tables = standing_tables(tournament)
    return tables.none() if first is None else tables.filter(round__gte=first)


class _InSeat(Func):
    """Who has this seat at a table."""

    template = "(%(expressions)s ->> %(seat)d)::integer"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "JSON_EXTRACT(%(expressions)s, '$[%(seat)d]')"
        return self.as_sql(compiler, connection, template=template, **context)


def seats_any(tournament: Tournament, numbers: Collection[int]) -> Q:
    """For the tables at which any of these entrants sits."""
    possible = [min(number, MOST_ENTRANTS) for number in numbers]
    seats = [_InSeat("seats", seat=seat) for seat in range(tournament.players)]
    return Q(*(In(seat, possible) for seat in seats), _connector=Q.OR)


def tables_seating(tournament: Tournament, numbers: list[int]) -> QuerySet[Table]:
    """Those at which all of these entrants sit."""
    tables = standing_tables(tournament)
    if not numbers:
        return tables
    found = tables.filter(*(seats_any(tournament, [number]) for number in numbers))
    # No index helps, so a pager's count and its page share one search.
    ids = list(found.order_by().values_list("pk", flat=True))
    return Table.objects.filter(pk__in=ids).order_by("round", "number")


def seatings_of(tables: QuerySet[Table]) -> list[Seating]:
    """As each table's `drawn`, in a tenth of the time."""
    seats_of = msgspec.json.Decoder(tuple[int, ...]).decode
    result_of = msgspec.json.Decoder(Result).decode
    texts = (Cast("seats", TextField()), Cast("result", TextField()))
    return [
        Seating(round, number, seats_of(seats), deals, result_of(result) if result else None)
        for round, number, deals, seats, result in tables.values_list(
            "round", "number", "deals", *texts
        )
    ]


def record_of(tournament: Tournament, tables: list[Seating] | None = None) -> Record:
    numbers = tournament.entrants.exclude(number=None).values_list("number", "status")

    def having(status: str) -> frozenset[int]:
        return frozenset(number or 0 for number, its in numbers if its == status)

    return Record(
        seatings_of(standing_tables(tournament)) if tables is None else tables,
        having(Entrant.Status.WITHDRAWN),
        having(Entrant.Status.DISQUALIFIED),
    )


@dataclass(frozen=True)
class Progress:
    """In matches. It tells nothing of any result."""

    played: int
    total: int
    set_aside: int


def progress_of(tournament: Tournament) -> Progress:
    tables = standing_tables(tournament)
    played = tables.filter(settled=True, result__isnull=False).count()
    failed = Match.objects.filter(status=Match.Status.FAILED)
    set_aside = tables.filter(settled=False, match__in=failed).count()
    over = tournament.status == Tournament.Status.FINISHED
    return Progress(played, played if over else max(played, tournament.planned_matches), set_aside)
