"""A student as a roster gives them, read from one row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from snowpit.classes.columns import IDENTIFYING, Layout, Role
from snowpit.classes.spreadsheets.reading import LONGEST_CELL
from snowpit.errors import Refused

_LONGEST = {"name": 150, "email": 254, "student_id": 60, "username": 150, "canvas_id": 60}
_LONGEST_SECTION = 255

Key = tuple[str, str]


@dataclass(frozen=True)
class Student:
    name: str = ""
    email: str = ""
    student_id: str = ""
    username: str = ""
    canvas_id: str = ""
    section: str = ""
    row: int = field(default=0, compare=False)

    def particulars(self) -> dict[str, str]:
        """What is known, spelt so that it can be compared. Spreadsheets drop leading zeros."""
        known = {name: getattr(self, name).casefold() for name in _LONGEST}
        known["student_id"] = re.sub(r"^#?0*(?=.)", "", known["student_id"])
        return {name: value for name, value in known.items() if value}

    def identifiers(self) -> list[Key]:
        """What tells this student from any other. A name does not."""
        return [(name, value) for name, value in self.particulars().items() if name != "name"]


def agree(one: Student, other: Student) -> bool:
    theirs = other.particulars()
    return all(theirs.get(name, value) == value for name, value in one.particulars().items())


def read_student(row: int, cells: Sequence[str], layout: Layout) -> Student:
    if layout.heading_row and any(cells[len(layout.headings) :]):
        raise Refused(
            "it has more cells than there are headings. Does a comma need quotes round it?"
        )
    given = {role.value: cell for role, cell in layout.cells(cells).items()}
    if any(map(_has_swallowed_rows, given.values())):
        raise Refused("a quotation mark seems to be unclosed, so later rows have run into it.")
    section = " ".join(given.pop("section", "")[:_LONGEST_SECTION].replace("\0", "").split())
    if len(longest := max(given.values(), key=len, default="")) > LONGEST_CELL:
        raise Refused(f"{longest[:40]!r} is too long, at {len(longest):,} characters.")
    given = {name: cell.replace("\n", " ") for name, cell in given.items()}
    first, last = given.pop("first", ""), given.pop("last", "")
    if (first and last) or not given.get("name"):
        given["name"] = f"{first} {last}".strip()
    elif Role.LAST not in layout.places and first and first not in given["name"].split():
        # Beside "First name", a column called "Name" holds the last one.
        given["name"] = (
            given["name"] if f"{first} " in given["name"] else f"{first} {given['name']}"
        )
    given["email"] = re.sub(r"^mailto:|^.*<|>$", "", given.get("email", "").lower())
    for name in ("student_id", "canvas_id"):
        # Brightspace puts # before an ID, and Excel an apostrophe, to keep it from being a number.
        given[name] = re.sub(r"^['#]|(?<=\d)\.0$", "", given.get(name, ""))
    given["username"] = given.get("username", "").removeprefix("#")
    if Role.STUDENT_ID not in layout.places:
        given["student_id"] = given["canvas_id"]
    return Student(row=row, section=section, **given)


def check_student(student: Student, layout: Layout) -> None:
    for name, longest in _LONGEST.items():
        if len(value := getattr(student, name)) > longest or re.search(r"[\x00-\x1f]", value):
            raise Refused(f"{value[:40]!r} is too long, or is not plain text.")
    if not student.particulars():
        raise Refused("it names no student. Delete it, or fill it in.")
    if layout.places.keys() & IDENTIFYING and not student.identifiers():
        raise Refused(f"{student.name!r} has no email, ID or username. Add one, or delete the row.")
    for number in (student.student_id, student.canvas_id):
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", number, re.IGNORECASE):
            raise Refused(f"the ID {number!r} has been rounded. Format that column as text.")
    try:
        if student.email:
            validate_email(student.email)
    except ValidationError:
        raise Refused(f"{student.email!r} is not an email address.") from None


def _has_swallowed_rows(cell: str) -> bool:
    lines = cell.split("\n", 2)
    return len(lines) > 2 or (len(lines) == 2 and all("," in it or ";" in it for it in lines))
