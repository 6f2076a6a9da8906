"""A tournament's tables: drawn, settled, and now and then struck.

The caller holds the lock, which a worker also takes to store a result. So no match can finish in
the middle of any of these.
"""

from datetime import timedelta

import msgspec
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from arena import tournaments
from arena.tournaments import Record, Result, draw, place
from snowpit.matches.models import Match
from snowpit.matches.queue import cancel
from snowpit.tournaments.models import Table, Tournament
from snowpit.tournaments.selectors import record_of, seats_any, standing_tables, tables_resting_on
from snowpit.tournaments.telling import tell_of_results

Status = Match.Status

STORED_AT_ONCE = 5000
"""A round robin with more tables than this has its rounds stored over several steps."""
_PARKED = timedelta(days=36_500)


def matches_of(tournament: Tournament) -> QuerySet[Match]:
    return Match.objects.filter(table__tournament=tournament)


def park(tournament: Tournament) -> None:
    """Keep its queued matches from the workers, by putting off the time when they are due."""
    queued = matches_of(tournament).filter(status=Status.QUEUED, due_at__lt=Now() + _PARKED / 2)
    queued.update(due_at=Now() + _PARKED)


def unpark(tournament: Tournament) -> None:
    matches_of(tournament).filter(status=Status.QUEUED).update(due_at=Now())


def take_results(tournament: Tournament) -> int:
    """Copy finished matches' results to their tables, and say how many there were."""
    played = standing_tables(tournament).filter(settled=False, match__status=Status.FINISHED)
    tables = list(played.select_related("match"))
    for table in tables:
        assert table.match
        result = Result.of(table.match.ranks_by_entrant(), table.match.fingerprints(table.seats))
        table.result = msgspec.to_builtins(result)
        table.settled = True
        table.save(update_fields=["result", "settled"])
    return len(tables)


def is_review_due(tournament: Tournament, new_results: int) -> bool:
    """After each hundredth of the tournament and each round, since a review reads every table."""
    if not new_results:
        return False
    step = max(1, tournament.planned_matches // 100)
    left = _unsettled(tournament).count()
    return left == 0 or left // step != (left + new_results) // step


def replace_annulled(tournament: Tournament, matches: list[Match]) -> None:
    """Their tables play again on new deals, and any draw that rested on one is made again."""
    while table := standing_tables(tournament).filter(match__in=matches).first():
        _replace(table, table.drawn.without(record_of(tournament, []).gone))
        _strike(tables_resting_on(table))
    if tournament.status == Tournament.Status.FINISHED:
        tournament.status, tournament.finished_at = Tournament.Status.RUNNING, None


def vacate(tournament: Tournament, number: int) -> None:
    """A house bot takes its seat at each table still to be played, or the others have a bye."""
    take_results(tournament)
    unplayed = standing_tables(tournament).filter(seats_any(tournament, [number]), settled=False)
    old = list(unplayed)
    _strike(Table.objects.filter(pk__in=[table.pk for table in old]))
    Table.objects.bulk_create(_row(tournament, table.drawn.without([number])) for table in old)


def rounds_to_store(tournament: Tournament) -> list[tournaments.Seating]:
    """What is not yet stored of a round robin's draw. It only reads, and so needs no lock."""
    stored = _rounds_stored(tournament)
    if stored is None:
        return []
    return _instalment([each for each in draw(tournament.plan, Record()) if each.round >= stored])


def store_rounds(tournament: Tournament, drawn: list[tournaments.Seating]) -> None:
    """Store what `rounds_to_store` gave, unless another process has."""
    if drawn and drawn[0].round == _rounds_stored(tournament):
        record = record_of(tournament, drawn)
        _add(tournament, record.struck(record.gone))
        if _rounds_stored(tournament) is None and not _unsettled(tournament).exists():
            review(tournament)


def _rounds_stored(tournament: Tournament) -> int | None:
    """How many, while it is a round robin with more to store."""
    if tournament.format != "round-robin" or not tournament.is_under_way:
        return None
    last = standing_tables(tournament).values_list("round", flat=True).last()
    return last + 1 if last is not None and last + 1 < tournament.plan.rounds else None


def _instalment(drawn: list[tournaments.Seating]) -> list[tournaments.Seating]:
    last = drawn[:STORED_AT_ONCE][-1].round
    return [table for table in drawn if table.round <= last]


def _unsettled(tournament: Tournament) -> QuerySet[Table]:
    return standing_tables(tournament).filter(settled=False)


def review(tournament: Tournament) -> None:
    """After any change: draw what can be drawn, place everyone, and see whether it is over."""
    plan, record = tournament.plan, record_of(tournament)
    while tournament.is_under_way and (drawn := draw(plan, record)):
        _add(tournament, _instalment(drawn) if plan.format == "round-robin" else drawn)
        record = record_of(tournament)
    tournament.stored_places = msgspec.to_builtins(place(plan, record))
    played_out = all(table.is_settled for table in record.tables)
    if tournament.is_under_way and played_out and _rounds_stored(tournament) is None:
        tournament.status, tournament.finished_at = Tournament.Status.FINISHED, timezone.now()
        tell_of_results(tournament)
    tournament.save(update_fields=["stored_places", "status", "finished_at"])


def _add(tournament: Tournament, drawn: list[tournaments.Seating]) -> None:
    """Store a draw. If it is made again, a table that comes out the same keeps its result."""
    struck = tournament.tables.filter(struck=True, match__status=Status.FINISHED, settled=True)
    played = {(table.round, *sorted(table.seats)): table for table in struck}
    rows = []
    for table in drawn:
        if before := played.pop((table.round, *sorted(table.seats)), None):
            before.number, before.struck = table.number, False
            before.save(update_fields=["number", "struck"])
        else:
            rows.append(_row(tournament, table))
    Table.objects.bulk_create(rows, batch_size=500)


def _replace(old: Table, new: tournaments.Seating) -> None:
    _strike(Table.objects.filter(pk=old.pk))
    _row(old.tournament, new).save()


def _strike(tables: QuerySet[Table]) -> None:
    cancel(Match.objects.filter(table__in=tables))
    tables.filter(match=None).delete()
    tables.update(struck=True)


def _row(tournament: Tournament, table: tournaments.Seating) -> Table:
    return Table(
        tournament=tournament,
        round=table.round,
        number=table.number,
        seats=table.seats,
        deals=table.deals,
        settled=table.is_bye,
    )
