"""One page of the standings, drawn for nobody in particular so that watchers can share it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any

from django.core.paginator import Page, Paginator
from django.template.loader import render_to_string

from snowpit.ladders.models import Season
from snowpit.pages.prepared import Rows, digest
from snowpit.ratings.models import Entry
from snowpit.ratings.selectors import standings
from snowpit.ratings.tables import ranked, trends
from snowpit.standings.charts import Bar, Scale, Sparkline, interval_bar, sparkline
from snowpit.standings.leagues import League, leagues_of

ROWS_A_PAGE = 50

_drawing = Lock()


@dataclass(frozen=True)
class Row:
    entry: Entry
    bar: Bar | None
    trend: Sparkline | None
    final: bool
    yours: bool = False

    @cached_property
    def html(self) -> str:
        return render_to_string("standings/row.html", {"row": self})


@dataclass(frozen=True)
class LadderTable:
    page: Page[Any]
    scale: Scale
    rows: list[Row]
    leagues: list[League]

    @property
    def has_repeats(self) -> bool:
        return any(row.entry.rating.repeats for row in self.rows)

    def marking(self, own: Collection[int]) -> "LadderTable":
        """With the entries that have these ids marked as the reader's."""
        rows = [replace(row, yours=True) if row.entry.pk in own else row for row in self.rows]
        return replace(self, rows=rows)


def draw_table(season: Season, words: str, number: str | None) -> LadderTable:
    page = Paginator(standings(season, words), ROWS_A_PAGE).get_page(number)
    entries = ranked(season, page)
    scale = Scale.around(end for entry in entries for end in entry.rating.interval or ())
    values, final = trends(entries), bool(season.closed_at)
    rows = [
        Row(entry, interval_bar(entry.rating, scale), sparkline(values[entry.rating_id]), final)
        for entry in entries
    ]
    return LadderTable(page, scale, rows, leagues_of(season))


def shared_table(season: Season, words: str, number: str | None, listing: Rows) -> LadderTable:
    """Drawn again only when the season's `listing` has changed."""
    state = digest([listing, season.closed_at, season.fitted_revision])
    with _drawing:  # or all who ask just after a change would draw it
        return _table_in_state(season, words, number, state)


@lru_cache(maxsize=32)
def _table_in_state(season: Season, words: str, number: str | None, state: str) -> LadderTable:
    return draw_table(season, words, number)
