"""Who sees what of a tournament. Every page and route starts from here."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from arena.tournaments import Record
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


def tables_seating(tournament: Tournament, numbers: list[int]) -> QuerySet[Table]:
    """Those at which all of these entrants sit."""
    tables = standing_tables(tournament)
    if not numbers:
        return tables
    # In Python, since SQLite cannot look inside a JSON list.
    seatings = tables.values_list("pk", "seats")
    return tables.filter(pk__in=[pk for pk, seats in seatings if set(numbers) <= set(seats)])


def record_of(tournament: Tournament, tables: list[Table] | None = None) -> Record:
    numbers = tournament.entrants.exclude(number=None).values_list("number", "status")

    def having(status: str) -> frozenset[int]:
        return frozenset(number or 0 for number, its in numbers if its == status)

    return Record(
        [table.drawn for table in (standing_tables(tournament) if tables is None else tables)],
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
    counts = standing_tables(tournament).aggregate(
        played=Count("pk", filter=Q(result__isnull=False)),
        set_aside=Count("pk", filter=Q(match__status=Match.Status.FAILED)),
    )
    over = tournament.status == Tournament.Status.FINISHED
    total = counts["played"] if over else max(counts["played"], tournament.planned_matches)
    return Progress(total=total, **counts)
