"""One page of the standings, ready to be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from snowpit.ratings.models import Entry
from snowpit.ratings.tables import trends
from snowpit.standings.charts import Bar, Scale, Sparkline, interval_bar, sparkline


@dataclass(frozen=True)
class Row:
    entry: Entry
    yours: bool
    bar: Bar | None
    trend: Sparkline | None


@dataclass(frozen=True)
class LadderTable:
    scale: Scale
    rows: list[Row]


def draw_table(entries: Sequence[Entry], own: Sequence[Entry]) -> LadderTable:
    scale = Scale.around(end for entry in entries for end in entry.rating.interval or ())
    values = trends(entries)
    return LadderTable(
        scale,
        [
            Row(
                entry,
                entry in own,
                interval_bar(entry.rating, scale),
                sparkline(values[entry.rating_id]),
            )
            for entry in entries
        ],
    )
