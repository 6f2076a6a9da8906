"""From a roster's cells to its students, with every row and column accounted for."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from itertools import chain
from typing import NamedTuple

from snowpit.classes.columns import (
    IDENTIFYING,
    NAMING,
    Column,
    Layout,
    Role,
    as_chosen,
    find_layout,
    is_a_heading,
    recognised,
)
from snowpit.classes.spreadsheets.reading import Grid, is_a_workbook, readings
from snowpit.classes.students import Key, Student, agree, check_student, read_student
from snowpit.errors import Refused, TooLarge

MOST_STUDENTS = 2000
PROBLEMS_SHOWN = 10

_LIKE_AN_IDENTIFIER = re.compile(r"[^\s@]+@[^\s@]+|[#']?[A-Za-z]{0,8}-?\d{3,20}[A-Za-z]?")


class SkippedRow(NamedTuple):
    row: int
    reason: str


@dataclass
class Roster:
    layout: Layout
    students: list[Student] = field(default_factory=list)
    skipped: list[SkippedRow] = field(default_factory=list)
    problem: str = ""
    """Why it cannot be imported with these columns."""
    question: str = ""
    """What the organiser must settle first, by saying what the columns are."""
    has_other_sheets: bool = False

    def checked(self) -> list[Student]:
        if self.problem or self.question:
            raise Refused(self.problem or self.question)
        return self.students


def read_roster(
    content: bytes, roles: Mapping[str, str] | None = None, heading_row: int | None = None
) -> Roster:
    """`roles` and `heading_row` are the organiser's answer, and so settle any question."""
    grids = readings(content)
    roster = Roster(layout := as_chosen(find_layout(grids), heading_row, roles or {}))
    roster.has_other_sheets = is_a_workbook(content) and any(
        grid is not layout.grid and _could_be_a_roster(grid) for grid in grids
    )
    if not layout.places.keys() & (IDENTIFYING | NAMING):
        first = ", ".join(str(column) for column in layout.columns[:10])
        roster.problem = (
            f"No row of headings was understood. Row {layout.heading_row or 1} has: {first}. Say "
            "which columns hold the name, email, student ID or username."
        )
        return roster
    try:
        _read_rows(roster)
    except TooLarge:
        raise
    except Refused as problem:
        roster.students, roster.problem = [], str(problem)
    if roles is None and heading_row is None:
        roster.question = _doubt(roster)
    return roster


def refuse_all(problems: Sequence[str]) -> None:
    if problems:
        more = len(problems) - PROBLEMS_SHOWN
        rest = [f"And {more} more."] if more > 0 else []
        raise Refused("\n".join(["Nothing was imported.", *problems[:PROBLEMS_SHOWN], *rest]))


def _read_rows(roster: Roster) -> None:
    layout, found, problems = roster.layout, [], []
    for number, cells in enumerate(layout.grid, 1):
        if not any(cells) or number == layout.heading_row:
            continue
        try:
            if number < layout.heading_row:
                reason = "is above the headings"
            elif not (reason := _as_headings(cells, layout)):
                student = read_student(number, cells, layout)
                if not (reason := _as_nobody(student, layout)):
                    check_student(student, layout)
                    found.append(student)
            if reason:
                roster.skipped.append(SkippedRow(number, reason))
        except Refused as problem:
            problems.append(f"Row {number}: {problem}")
    roster.students = _without_repeats(found, roster, problems)
    roster.skipped.sort()
    refuse_all(problems)
    if not roster.students:
        raise Refused(f"There are no students below the headings in row {layout.heading_row}.")
    if len(roster.students) > MOST_STUDENTS:
        raise TooLarge(f"A roster holds {MOST_STUDENTS:,} students at most. Import it in parts.")


def _as_headings(cells: list[str], layout: Layout) -> str:
    ours, first = layout.cells(cells), layout.cells(layout.headings)
    if all(ours[role].casefold() == first[role].casefold() for role in ours):
        return "repeats the headings"
    filled = list(filter(None, ours.values()))
    if len(filled) > 1 and all(map(is_a_heading, filled)):
        if recognised(cells) == layout.places:
            return "repeats the headings"
        raise Refused("it holds other headings. Import each table by itself.")
    return ""


def _as_nobody(student: Student, layout: Layout) -> str:
    """The rows that Canvas puts among the students."""
    name = student.name.casefold()
    if not student.identifiers() and (layout.is_canvas or name == "points possible"):
        # A student who has been typed in by hand has a name, and is below these rows.
        is_a_remark = name in ("", "points possible") or (
            student.row <= layout.heading_row + 2 and "," not in name and len(layout.columns) > 5
        )
        return "is one of Canvas's rows about assignments" * is_a_remark
    has_an_id = student.student_id not in ("", student.canvas_id)
    is_its_test = name == "student, test" or (name == "test student" and layout.is_canvas)
    return "is Canvas's test student" * (is_its_test and not has_an_id)


def _without_repeats(
    students: Sequence[Student], roster: Roster, problems: list[str]
) -> list[Student]:
    """Rows are one student if they share an identifier, or else only if every cell is the same."""
    kept: dict[int, Student] = {}
    rows: dict[Key, int] = {}
    for student in students:
        cells = "\0".join(roster.layout.grid[student.row - 1]).rstrip("\0")
        keys = student.identifiers() or [("cells", cells)]
        row = next((rows[key] for key in keys if key in rows), student.row)
        earlier = kept.get(row, student)
        if any(rows.get(key, row) != row for key in keys) or not agree(earlier, student):
            shared = next(value for name, value in keys if (name, value) in rows)
            problems.append(
                f"Row {student.row}: {shared!r} is also in row {row}, with other details."
            )
            continue
        if row != student.row:
            roster.skipped.append(SkippedRow(student.row, f"repeats row {row}"))
        merged = {
            f.name: getattr(earlier, f.name) or getattr(student, f.name) for f in fields(Student)
        }
        kept[row] = Student(**merged)
        rows |= dict.fromkeys(chain(keys, kept[row].identifiers()), row)
    return list(kept.values())


def _doubt(roster: Roster) -> str:
    """A question, if the columns as they were found may well be wrong."""
    layout = roster.layout
    for number, cells in enumerate(layout.grid[: max(0, layout.heading_row - 1)], 1):
        if _is_a_whole_student(number, cells, layout):
            return (
                f"Row {number} looks like a student, but the headings are in row "
                f"{layout.heading_row}. Move them to the top, or say what the columns are."
            )
    taken = {column.heading.casefold() for column in layout.columns if column.role != Role.IGNORED}
    suspects = [column for column in layout.ignored if column.heading.casefold() in taken]
    if not layout.places.keys() & IDENTIFYING:
        names = Counter(student.name.casefold() for student in roster.students)
        has_namesakes = max(names.values(), default=0) > 1
        suspects += [each for each in layout.ignored if has_namesakes or _identifies(each, roster)]
    if not suspects:
        return ""
    headings = ", ".join(dict.fromkeys(map(str, suspects[:10])))
    return f"Some columns that are not understood seem to matter: {headings}. Say what they are."


def _is_a_whole_student(number: int, cells: list[str], layout: Layout) -> bool:
    if len(layout.places) > 1 and sum(map(bool, layout.cells(cells).values())) > 1:
        with suppress(Refused):
            check_student(read_student(number, cells, layout), layout)
            return sum(map(bool, cells)) >= len(layout.places) - 1
    return False


def _identifies(column: Column, roster: Roster) -> bool:
    rows = (roster.layout.grid[student.row - 1] for student in roster.students)
    cells = [row[column.number - 1][:300] for row in rows if len(row) >= column.number]
    fitting = set(filter(_LIKE_AN_IDENTIFIER.fullmatch, cells))
    return 2 * len(fitting) > len(roster.students)


def _could_be_a_roster(grid: Grid) -> bool:
    return len(grid) > 1 and any(map(recognised, grid[:10]))
