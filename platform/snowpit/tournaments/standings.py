"""Standings, cross-tables and brackets, ready for a template. Nothing here needs the site."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import NamedTuple

from django.utils.safestring import mark_safe

from arena.tournaments import FORMATS, HOUSE, Placing, Plan, Record, Seating, knockout
from arena.tournaments.scores import HeadToHead


class Name(NamedTuple):
    text: str
    remark: str = ""
    link: str = ""
    yours: bool = False


class Standing(NamedTuple):
    place: Placing
    name: Name
    score: str
    rating: str
    could_be: str


class Cell(NamedTuple):
    text: str = ""
    shade: str = ""
    title: str = ""
    link: str = ""

    def html(self) -> str:
        if not self.text:
            return f'<td class="{self.shade}"></td>'
        text = f'<a href="{escape(self.link)}">{self.text}</a>' if self.link else self.text
        return f'<td class="{self.shade}" title="{escape(self.title)}">{text}</td>'


class CrossRow(NamedTuple):
    number: int
    name: Name
    cells: list[Cell]

    def html(self) -> str:
        """A template would take seconds over the 40,000 cells of a large field."""
        return mark_safe("".join(cell.html() for cell in self.cells))


class SeatLine(NamedTuple):
    name: Name
    score: str = ""
    state: str = ""
    seed: int | None = None


class TableCard(NamedTuple):
    title: str
    seats: list[SeatLine]
    link: str = ""
    note: str = ""


class RoundCards(NamedTuple):
    title: str
    tables: list[TableCard]


@dataclass(frozen=True)
class Standings:
    plan: Plan
    places: Sequence[Placing]
    names: Mapping[int, Name]
    """By entrant, and for HOUSE."""
    record: Record = field(default_factory=Record)
    link_to_table: Callable[[Seating], str] = lambda table: ""
    link_to_pair: Callable[[int, int], str] = lambda a, b: ""
    shown: slice = field(default_factory=lambda: slice(None))
    """The places that have a row, in the standings and in the cross-table."""
    opponents: slice = field(default_factory=lambda: slice(None))
    """Those that have a column."""
    first_round: int = 0
    """Where the bracket begins."""

    @property
    def has_scores(self) -> bool:
        return any(place.score is not None for place in self.places)

    @property
    def has_repeats(self) -> bool:
        return any(place.repeats for place in self.places)

    @property
    def is_knockout(self) -> bool:
        return self.plan.format == "knockout"

    @property
    def feeders(self) -> int:
        """How many tables lead to each of the next round's, or 0 where the bracket is no tree."""
        players = self.plan.players
        return knockout.feeders(players) if knockout.advancing(players) == 1 else 0

    @property
    def winners(self) -> list[str]:
        return [self.names[place.entrant].text for place in self.places if place.rank == 1]

    def rows(self) -> list[Standing]:
        return [
            Standing(
                place,
                self.names[place.entrant],
                "" if place.score is None else f"{place.score:.1%}",
                "" if place.rating is None else f"{place.rating:.0f} ±{place.margin:.0f}",
                " to ".join(map(str, dict.fromkeys(place.could_be))),
            )
            for place in self.places[self.shown]
        ]

    @cached_property
    def cross_table(self) -> list[CrossRow]:
        results = HeadToHead(FORMATS[self.plan.format].counted(self.record))
        others = [place.entrant for place in self.places[self.opponents]]
        rows = []
        for number, place in list(enumerate(self.places, 1))[self.shown]:
            shares = results.shares(place.entrant)
            cells = [self._cell(place.entrant, other, shares.get(other)) for other in others]
            rows.append(CrossRow(number, self.names[place.entrant], cells))
        return rows

    def cross_columns(self) -> list[tuple[int, Name]]:
        names = [self.names[place.entrant] for place in self.places]
        return list(enumerate(names, 1))[self.opponents]

    def _cell(self, entrant: int, other: int, share: float | None) -> Cell:
        if share is None:
            return Cell(shade="self" if entrant == other else "")
        return Cell(
            f"{100 * share:.0f}",
            "ahead" if share > 0.55 else "behind" if share < 0.45 else "level",
            f"{self.names[entrant].text} against {self.names[other].text}: {share:.0%}",
            self.link_to_pair(entrant, other),
        )

    def rounds(self, tables: Sequence[Seating] | None = None) -> list[RoundCards]:
        """Of the whole record, or of some of its tables."""
        drawn = defaultdict(list)
        for table in self.record.tables if tables is None else tables:
            drawn[table.round].append(self._card(table))
        return [RoundCards(self.round_title(round), drawn[round]) for round in sorted(drawn)]

    def bracket(self) -> list[RoundCards]:
        """With blanks for the rounds still to be drawn."""
        rounds = self.rounds([it for it in self.record.tables if it.round >= self.first_round])
        counts = knockout.tables_by_round(self.plan.entrants, self.plan.players)
        blank = TableCard("To come", [SeatLine(Name(""), state="blank")] * self.plan.players)
        return rounds + [
            RoundCards(self.round_title(round), [blank] * counts[round])
            for round in range(max(self.first_round, self.record.rounds), len(counts))
        ]

    def round_title(self, round: int) -> str:
        left = self.plan.rounds - round
        if self.is_knockout and left <= 2:
            return "Final" if left == 1 else "Semi-finals"
        if self.plan.format == "final" and left <= 0:
            return f"Second stage, round {1 - left}"
        return f"Round {round + 1}"

    @cached_property
    def _verdicts(self) -> dict[tuple[int, int], knockout.Verdict]:
        return knockout.verdicts(self.plan, self.record) if self.is_knockout else {}

    def _card(self, table: Seating) -> TableCard:
        undecided = knockout.Verdict(table.without(self.record.disqualified), [])
        counted, through = self._verdicts.get((table.round, table.number), undecided)
        results, order = HeadToHead([counted]), knockout.finishing_order(counted)
        order += [entrant for entrant in table.entrants if entrant not in order]
        seats = [
            SeatLine(
                self.names[entrant],
                "" if (score := results.score(entrant)) is None else f"{score:.1%}",
                "gone" if entrant in self.record.gone else "through" if entrant in through else "",
                entrant + 1 if self.is_knockout else None,
            )
            for entrant in order
        ]
        if not table.is_bye:
            seats += [SeatLine(self.names[HOUSE], state="house")] * table.seats.count(HOUSE)
        note = "bye" if table.is_bye else "" if table.result else "to play"
        return TableCard(f"Table {table.number + 1}", seats, self.link_to_table(table), note)
