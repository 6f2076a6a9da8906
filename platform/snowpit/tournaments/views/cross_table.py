"""The cross-table. A large field is shown a block of rows and a block of columns at a time."""

from dataclasses import replace
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from snowpit.tournaments import selectors
from snowpit.tournaments.standings import Standings
from snowpit.tournaments.views.following import frame, revealed_tournament, span, standings_of

LARGEST_WHOLE = 40
BLOCK = 25


def cross_table(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = revealed_tournament(request, pk)
    whole = standings_of(request, tournament, [])
    order = [place.entrant for place in whole.places]
    blocks = Paginator(order, BLOCK if len(order) > LARGEST_WHOLE else LARGEST_WHOLE)
    sought = request.GET.get("find", "").strip()
    found = _find(whole, sought)
    usual = 1 if found is None else found // blocks.per_page + 1
    rows = blocks.get_page(
        usual if sought and found is not None else request.GET.get("rows", usual)
    )
    columns = blocks.get_page(request.GET.get("columns", usual))

    tables = selectors.standing_tables(tournament).filter(
        selectors.seats_any(tournament, list(rows)), selectors.seats_any(tournament, list(columns))
    )
    record = replace(whole.record, tables=selectors.seatings_of(tables.order_by()))
    context = frame(request, tournament) | {
        "standings": replace(whole, record=record, shown=span(rows), opponents=span(columns)),
        "rows": rows,
        "columns": columns,
        "blocks": list(blocks),
        "steps": _steps(rows, columns),
        "marked": None if found is None else found + 1,
        "not_found": sought if found is None else "",
    }
    return render(request, "tournaments/cross_table.html", context)


def _find(standings: Standings, sought: str) -> int | None:
    """The index of the entrant with that name or part of a name, or with none the reader's."""
    names = [standings.names[place.entrant] for place in standings.places]
    if not sought:
        return next((index for index, name in enumerate(names) if name.yours), None)
    texts, wanted = [name.text.casefold() for name in names], sought.casefold()
    if wanted in texts:
        return texts.index(wanted)
    return next((index for index, text in enumerate(texts) if wanted in text), None)


def _steps(rows: Page[Any], columns: Page[Any]) -> list[tuple[str, str, str]]:
    """The arrow, words and query of each neighbouring block. At an edge the query is empty."""
    moves = [
        ("\u2191", "Previous rows", rows.number - 1, columns.number),
        ("\u2193", "Next rows", rows.number + 1, columns.number),
        ("\u2190", "Previous columns", rows.number, columns.number - 1),
        ("\u2192", "Next columns", rows.number, columns.number + 1),
    ]
    blocks = rows.paginator.page_range
    return [
        (arrow, words, f"rows={row}&columns={column}" if row in blocks and column in blocks else "")
        for arrow, words, row, column in moves
    ]
