"""How a local tournament came out: as text, as JSON and as a report."""

from collections import Counter
from pathlib import Path

import msgspec

from arena import house
from arena.games.wording import counted
from arena.local.bots import Setting
from arena.local.journal import Heading, Journal
from arena.local.tournament import recorded, replays_of
from arena.tournaments import FORMATS, HOUSE, Seating, place
from snowpit.cli.columns import in_columns
from snowpit.tournaments.standings import Name, Standings


class Results:
    def __init__(self, setting: Setting, heading: Heading, journal: Journal) -> None:
        self._heading, self._folder = heading, journal.path.parent
        plan, record = heading.plan, recorded(heading.plan, journal)
        names = dict(enumerate(map(Name, heading.names)))
        # Not under its own name, since the same house bot may be an entrant too.
        names[HOUSE] = Name("empty seat", f"(played by {house.stand_in(setting.game).name})")
        self._standings = Standings(plan, place(plan, record), names, record, self._link_to_replays)
        self._title = f"{setting.game.title}: {FORMATS[plan.format].TITLE}"
        games = sum(table.result.games for table in record.tables if table.result)
        self._remark = (
            f"{plan.entrants} bots, {plan.players} at a table, {games:,} games, seed {heading.seed}"
        )
        self._faults = Counter[int]()
        for played in journal.played.values():
            self._faults.update(dict(zip(played.table.seats, played.faults, strict=True)))

    def _link_to_replays(self, table: Seating) -> str:
        link = f"replays/{replays_of(table)}/"
        return link if (self._folder / link).is_dir() else ""

    def text(self) -> str:
        standings = self._standings
        rows = [["place", "bot", "score", "rating", "games", "faults", "could be", ""]]
        for row in standings.rows():
            counts = map(str, (row.place.games, self._faults[row.place.entrant]))
            close = "too close to call against the next" if row.place.too_close else ""
            figures = [row.score, row.rating.replace("±", "+/-"), *counts, row.could_be]
            rows.append([str(row.place.rank), row.name.text, *figures, close])
        if standings.has_repeats:
            repeats = ["repeats", *(str(place.repeats) for place in standings.places)]
            rows = [[*row[:5], cell, *row[5:]] for row, cell in zip(rows, repeats, strict=True)]
        if not standings.has_scores:
            rows = [row[:2] + row[3:] for row in rows]
        lines = [in_columns(rows, left=[1])]
        if standings.has_repeats:
            lines.append(
                "\nA repeat is a game played before, move for move, by the same bots in the same "
                "seats. Scores include repeats, but only the distinct games count as evidence."
            )
        if broken := self._heading.broken:
            lines.append(f"\nCould not play: {', '.join(broken)}.")
        return "\n".join([self._title, self._remark, "", *lines])

    def json(self) -> str:
        heading = self._heading
        standings = [
            {
                "rank": each.rank,
                "name": heading.names[each.entrant],
                "score": each.score,
                "rating": each.rating,
                "games": each.games,
                "repeats": each.repeats,
                "faults": self._faults[each.entrant],
                "could_be": each.could_be,
                "too_close": each.too_close,
            }
            for each in self._standings.places
        ]
        broken = [{"name": name, "reason": reason} for name, reason in heading.broken.items()]
        whole = {"standings": standings, "broken": broken, "seed": heading.seed}
        return msgspec.json.encode(whole | {"report": str(self._report)}).decode()

    @property
    def _report(self) -> Path:
        return self._folder / "report.html"

    def write_report(self) -> Path:
        from snowpit.tournaments.report import report_page  # Django's templates are slow to import

        problems = {name: f"Could not play. {why}" for name, why in self._heading.broken.items()}
        for entrant, faults in self._faults.most_common():
            if faults:
                problems[self._heading.names[entrant]] = (
                    f"Lost {counted(faults, 'game')} to a fault. Run it in snowpit play to see why."
                )
        page = report_page(self._standings, self._title, self._remark, problems)
        self._report.write_text(page, "utf-8", errors="replace")
        return self._report
