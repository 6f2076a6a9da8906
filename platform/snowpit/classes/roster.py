"""From a roster's cells to its students, or to a message that names the row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import chain

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from snowpit.classes.spreadsheets.reading import LONGEST_CELL, Grid, readings
from snowpit.errors import Refused, TooLarge

MOST_STUDENTS = 2000
HEADING_WITHIN = 30
PROBLEMS_SHOWN = 10

# Where a file has two headings for one thing, the earlier here wins.
_HEADINGS = {
    "name": "fullname name studentname student displayname",
    "first": "firstname givenname givennames forename first",
    "last": "lastname surname familyname last",
    "email": "email emailaddress mail studentemail",
    "student_id": "studentid studentnumber studentno sisuserid idnumber orgdefinedid id",
    "username": "username login sisloginid loginid account user",
}
_LONGEST = {"name": 150, "email": 254, "student_id": 60, "username": 150}
# Rows that Canvas puts among the students.
_NOT_STUDENTS = ("points possible", "student, test")

Key = tuple[str, str]


@dataclass(frozen=True)
class Student:
    name: str = ""
    email: str = ""
    student_id: str = ""
    username: str = ""
    row: int = field(default=0, compare=False)

    def particulars(self) -> dict[str, str]:
        """What is known, spelt so that it can be compared. Spreadsheets drop leading zeros."""
        known = {name: getattr(self, name).casefold() for name in _LONGEST}
        known["student_id"] = re.sub(r"^0+(?=.)", "", known["student_id"])
        return {name: value for name, value in known.items() if value}

    def identifiers(self) -> list[Key]:
        """What tells this student from any other. A name must do, where there is nothing else."""
        known = self.particulars()
        certain = [
            (name, known[name]) for name in ("student_id", "email", "username") if name in known
        ]
        return certain or list(known.items())


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    repeats: list[tuple[int, int]]
    """Each row that was left out, and the row that it repeats."""


def read_roster(content: bytes) -> Roster:
    grid, top = _find_heading(readings(content))
    heading, columns = grid[top], _columns(grid[top])
    found, problems = [], []
    for number, cells in enumerate(grid[top + 1 :], top + 2):
        if any(cells) and _columns(cells) != columns:
            try:
                found.append(_student(number, cells, heading, columns))
            except Refused as problem:
                problems.append(f"Row {number}: {problem}")
    found = [student for student in found if student.name.casefold() not in _NOT_STUDENTS]
    roster = _without_repeats(found, problems)
    refuse_all(problems)
    if not roster.students:
        raise Refused(f"There are no students below the headings in row {top + 1}.")
    if len(roster.students) > MOST_STUDENTS:
        raise TooLarge(f"A roster holds {MOST_STUDENTS:,} students at most. Import it in parts.")
    return roster


def refuse_all(problems: Sequence[str]) -> None:
    if problems:
        more = len(problems) - PROBLEMS_SHOWN
        rest = [f"And {more} more."] if more > 0 else []
        raise Refused("\n".join(["Nothing was imported.", *problems[:PROBLEMS_SHOWN], *rest]))


def _find_heading(grids: Sequence[Grid]) -> tuple[Grid, int]:
    """The first of the rows that name the most columns. A title may come before it."""
    rows = [(grid, top) for grid in grids for top in range(min(len(grid), HEADING_WITHIN))]

    def fit(found: tuple[Grid, int]) -> int:
        return len(_columns(found[0][found[1]]))

    if not rows or not fit(best := max(rows, key=fit)):
        raise Refused(
            "No row of headings was found. Above the students, put at least one of: Name (or "
            "First name and Last name), Email, Student ID, Username."
        )
    return best


def _columns(cells: Sequence[str]) -> dict[str, int]:
    words = [cell and _as_heading(cell) for cell in cells]
    return {
        name: words.index(found[0])
        for name, headings in _HEADINGS.items()
        if (found := [heading for heading in headings.split() if heading in words])
    }


def _as_heading(cell: str) -> str:
    """Its letters and digits, less any remark in brackets."""
    if len(cell) > LONGEST_CELL:
        return ""
    # The second choice passes over a line of unclosed brackets in one step.
    unbracketed = re.sub(r"\(.*\)|(\(.*)", r"\1", cell) if "(" in cell else cell
    return re.sub(r"[\W_]+", "", unbracketed.casefold())


def _has_swallowed_rows(cell: str) -> bool:
    lines = cell.split("\n", 2)
    return len(lines) > 2 or (len(lines) == 2 and all("," in it or ";" in it for it in lines))


def _student(row: int, cells: list[str], heading: list[str], columns: dict[str, int]) -> Student:
    if any(cells[len(heading) :]):
        raise Refused(
            "it has more cells than there are headings. Does a comma need quotes round it?"
        )
    given = {name: cells[at] for name, at in columns.items() if at < len(cells)}
    if any(map(_has_swallowed_rows, given.values())):
        raise Refused("a quotation mark seems to be unclosed, so later rows have run into it.")
    if len(longest := max(given.values(), key=len, default="")) > LONGEST_CELL:
        raise Refused(f"{longest[:40]!r} is too long, at {len(longest):,} characters.")
    given = {name: cell.replace("\n", " ") for name, cell in given.items()}
    first, last = given.pop("first", ""), given.pop("last", "")
    if (first and last) or not given.get("name"):
        given["name"] = f"{first} {last}".strip()
    elif "first" in columns and "last" not in columns and first not in given["name"]:
        # Beside "First name", a column called "Name" holds the last one.
        given["name"] = f"{first} {given['name']}"
    given["email"] = re.sub(r"^mailto:|^.*<|>$", "", given.get("email", "").lower())
    given["student_id"] = re.sub(r"^'|(?<=\d)\.0$", "", given.get("student_id", ""))
    student = Student(row=row, **given)
    if student.name.casefold() not in _NOT_STUDENTS:
        _check(student, identified=bool(columns.keys() & {"email", "student_id", "username"}))
    return student


def _check(student: Student, identified: bool) -> None:
    for name, longest in _LONGEST.items():
        if len(value := getattr(student, name)) > longest or re.search(r"[\x00-\x1f]", value):
            raise Refused(f"{value[:40]!r} is too long, or is not plain text.")
    if not student.identifiers():
        raise Refused("it names no student. Delete it, or fill it in.")
    if identified and not (student.email or student.student_id or student.username):
        raise Refused(f"{student.name!r} has no email, ID or username. Add one, or delete the row.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student.student_id, re.IGNORECASE):
        raise Refused(
            f"the ID {student.student_id!r} has been rounded. Format that column as text."
        )
    try:
        if student.email:
            validate_email(student.email)
    except ValidationError:
        raise Refused(f"{student.email!r} is not an email address.") from None


def _without_repeats(students: Sequence[Student], problems: list[str]) -> Roster:
    kept: dict[int, Student] = {}
    rows: dict[Key, int] = {}
    repeats = []
    for student in students:
        row = next((rows[key] for key in student.identifiers() if key in rows), student.row)
        earlier = kept.get(row, student)
        clash = any(rows.get(key, row) != row for key in student.identifiers())
        if clash or not agree(earlier, student):
            shared = next(value for name, value in student.identifiers() if (name, value) in rows)
            problems.append(
                f"Row {student.row}: {shared!r} is also in row {row}, with other details."
            )
            continue
        if row != student.row:
            repeats.append((student.row, row))
        merged = {
            f.name: getattr(earlier, f.name) or getattr(student, f.name) for f in fields(Student)
        }
        kept[row] = Student(**merged)
        rows |= dict.fromkeys(chain(student.identifiers(), kept[row].identifiers()), row)
    return Roster(list(kept.values()), repeats)


def agree(one: Student, other: Student) -> bool:
    theirs = other.particulars()
    return all(theirs.get(name, value) == value for name, value in one.particulars().items())
