"""Which row of a roster holds its headings, and what each column is taken for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db import models

from snowpit.classes.spreadsheets.reading import LONGEST_CELL, Grid
from snowpit.errors import Refused

HEADING_WITHIN = 30
_SAMPLES = 2


class Role(models.TextChoices):
    IGNORED = "ignored", "Ignored"
    NAME = "name", "Name"
    FIRST = "first", "First name"
    LAST = "last", "Last name"
    EMAIL = "email", "Email"
    STUDENT_ID = "student_id", "Student ID"
    USERNAME = "username", "Username"
    CANVAS_ID = "canvas_id", "Canvas's own ID"
    SECTION = "section", "Section"


IDENTIFYING = {Role.EMAIL, Role.STUDENT_ID, Role.USERNAME, Role.CANVAS_ID}
NAMING = {Role.NAME, Role.FIRST, Role.LAST}

# Where a file has two headings for one thing, the earlier here wins.
_HEADINGS = {
    Role.NAME: "fullname name studentname student displayname",
    Role.FIRST: "firstname givenname givennames forename first",
    Role.LAST: "lastname surname familyname last",
    Role.EMAIL: "email emailaddress mail studentemail",
    Role.STUDENT_ID: "studentid studentnumber studentno sisuserid idnumber orgdefinedid id",
    Role.USERNAME: "username login sisloginid loginid account user",
}


@dataclass(frozen=True)
class Column:
    number: int
    """From 1."""
    heading: str
    role: Role
    samples: list[str]

    def __str__(self) -> str:
        return self.heading[:80] or f"column {self.number}"


@dataclass(frozen=True)
class Layout:
    grid: Grid
    heading_row: int
    """From 1, or 0 if there is none."""
    places: dict[Role, int]

    @property
    def headings(self) -> list[str]:
        return self.grid[self.heading_row - 1] if self.heading_row else []

    @property
    def below(self) -> Grid:
        return self.grid[self.heading_row :]

    @property
    def is_canvas(self) -> bool:
        return Role.CANVAS_ID in self.places

    @cached_property
    def columns(self) -> list[Column]:
        """Each that has a heading, or anything in it."""
        roles = {place: role for role, place in self.places.items()}
        rows = [row for row in self.below if any(row[1:]) and row[0]] or self.below
        found = []
        for place in range(max(map(len, self.grid[max(0, self.heading_row - 1) :]), default=0)):
            cells = (row[place][:40] for row in rows if place < len(row) and row[place])
            samples = [cell for cell, _ in zip(cells, range(_SAMPLES), strict=False)]
            heading = self.headings[place] if place < len(self.headings) else ""
            if heading or samples or place in roles:
                found.append(Column(place + 1, heading, roles.get(place, Role.IGNORED), samples))
        return found

    @property
    def ignored(self) -> list[Column]:
        return [column for column in self.columns if column.role == Role.IGNORED]

    def cells(self, row: Sequence[str]) -> dict[Role, str]:
        return {role: row[at] if at < len(row) else "" for role, at in self.places.items()}


def find_layout(grids: Sequence[Grid]) -> Layout:
    """At the first of the rows that name the most columns, or else at the first widest row."""
    rows = [(grid, top) for grid in grids for top in range(min(len(grid), HEADING_WITHIN))]
    if not any(any(grid[top]) for grid, top in rows):
        raise Refused("No row of headings was found: the file is empty.")
    grid, top = max(rows, key=lambda row: len(recognised(row[0][row[1]])))
    wide_grid, widest = max(rows, key=lambda row: _width(row[0][row[1]]))
    # One word that we know may be a student's name, under headings that we do not know.
    is_a_student = len(recognised(grid[top])) == 1 and any(
        _width(row) >= max(2, _width(grid[top])) for row in grid[:top]
    )
    if is_a_student or not recognised(grid[top]):
        return Layout(wide_grid, widest + 1, {})
    return Layout(grid, top + 1, recognised(grid[top]))


def as_chosen(found: Layout, heading_row: int | None, roles: Mapping[str, str]) -> Layout:
    """`roles` are by a column's heading, or by its number. The others stay as they were found."""
    layout = found
    if heading_row is not None and heading_row != found.heading_row:
        if heading_row > len(found.grid):
            raise Refused(f"The file has only {len(found.grid)} rows.")
        layout = Layout(found.grid, heading_row, {})
        layout = replace(layout, places=recognised(layout.headings))
    chosen = {_place_of(column, layout): _role(role) for column, role in roles.items()}
    places = {role: at for role, at in layout.places.items() if at not in chosen}
    for at, role in chosen.items():
        if role != Role.IGNORED and list(chosen.values()).count(role) > 1:
            raise Refused(f"Two columns are given as {role.label}. Choose one of them.")
        places[role] = at
    places.pop(Role.IGNORED, None)
    return replace(layout, places=places)


def recognised(cells: Sequence[str]) -> dict[Role, int]:
    words = [cell and _as_heading(cell) for cell in cells]
    places = {
        role: words.index(found[0])
        for role, headings in _HEADINGS.items()
        if (found := [heading for heading in headings.split() if heading in words])
    }
    is_canvas = words[:2] == ["student", "id"] or words[:3] == ["lastname", "firstname", "id"]
    if is_canvas and {"section", "sisloginid", "sisuserid"} & set(words):
        places = {role: at for role, at in places.items() if words[at] != "id"}
        places[Role.CANVAS_ID] = words.index("id")
        if "section" in words:
            places[Role.SECTION] = words.index("section")
    return places


def is_a_heading(cell: str) -> bool:
    return any(_as_heading(cell) in headings.split() for headings in _HEADINGS.values())


def _as_heading(cell: str) -> str:
    """Its letters and digits, less any remark in brackets."""
    if len(cell) > LONGEST_CELL:
        return ""
    # The second choice passes over a line of unclosed brackets in one step.
    unbracketed = re.sub(r"\(.*\)|(\(.*)", r"\1", cell) if "(" in cell else cell
    return re.sub(r"[\W_]+", "", unbracketed.casefold())


def _width(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _place_of(column: str, layout: Layout) -> int:
    named = [each for each in layout.columns if each.heading.casefold() == column.casefold()]
    numbered = [each for each in layout.columns if str(each.number) == column]
    if len(found := numbered or named) != 1:
        headings = ", ".join(f"{each.number} ({each})" for each in layout.columns[:20])
        raise Refused(f"No one column is called {column!r:.80}. Give its number: {headings}.")
    return found[0].number - 1


def _role(name: str) -> Role:
    if name not in Role.values:
        raise Refused(f"A column cannot be {name!r:.80}. It may be {', '.join(Role.values)}.")
    return Role(name)
