"""How each course site names the files in its export."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from arena.intake.manifest import MB, Member
from arena.source import Rejected
from arena.text import decode_text


class Person(NamedTuple):
    """What the export says of a student."""

    name: str = ""
    canvas_id: str = ""
    student_id: str = ""
    email: str = ""
    login: str = ""


@dataclass(frozen=True)
class Claim:
    """One file of the export, and whose it is."""

    file: Member
    key: str
    """Tells namesakes apart."""
    people: tuple[Person, ...]
    own_name: str
    """What the student called it. Empty for what the site itself wrote."""
    attempt: str = ""
    when: datetime | None = None
    is_late: bool = False


_LONGEST_NAME = 600
_CANVAS = re.compile(
    r"(?:(?P<name>.+?)_)??(?P<late>(?i:late)_)?(?:(?P<id>\d+)|(?P<anonymous>anon_[A-Za-z0-9]{5}))"
    r"_(?:\d{2,}_(?P<file>.+)|(?:text|link)\.html)",
    re.S,
)
_MOODLE = re.compile(r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?/?(?P<file>.+)", re.S)
_BLACKBOARD = re.compile(
    r"(?P<who>[^/]+_[^/]+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.S
)
_RECEIPT_NAME = re.compile(r"\AName: ?(.{1,200}) \(([^()\n]{1,150})\)\s*$", re.M)
_RECEIPT_FILE = re.compile(r"Original filename: ?([^\r\n]+)\s+Filename: ?([^\r\n]+)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+-\d+) - (?P<name>[^/]+?) ?- (?P<when>(?:(?! - )[^/])*20\d\d(?:(?! - )[^/])*)"
    r"(?: - |/)(?P<file>.+)",
    re.S,
)
_DAYS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
_GRADESCOPE_INDEX = "submission_metadata.yml"
_LONGEST_INDEX = 20 * MB


def canvas(files: Sequence[Member]) -> Iterator[Claim]:
    """`lovelaceada_LATE_1815_90210_bot.py`, or `anon_aB3xZ_90210_bot.py`."""
    for file, found in _matching(_CANVAS, (file for file in files if "/" not in file.name)):
        if found["anonymous"] or (found["name"] and (found["file"] or len(found["id"]) > 1)):
            person = Person(found["anonymous"] or found["name"], canvas_id=found["id"] or "")
            key = found["id"] or found["anonymous"]
            yield Claim(file, key, (person,), found["file"] or "", is_late=bool(found["late"]))


def moodle(files: Sequence[Member]) -> Iterator[Claim]:
    """`Ada Lovelace_1815_assignsubmission_file_/bot.py`, with or without the folder."""
    for file, found in _matching(_MOODLE, files):
        yield Claim(file, found["id"], (Person(found["name"]),), found["file"])


def blackboard(files: Sequence[Member]) -> Iterator[Claim]:
    """`Snow Bot_ada_attempt_2026-03-02-14-05-59_bot.py`, beside a receipt for each attempt."""
    matches = list(_matching(_BLACKBOARD, files))
    # The assignment's title and a username may both hold underscores.
    title = os.path.commonprefix([found["who"] for _, found in matches]).rpartition("_")[0]  # noqa: RUF071
    receipts = {
        (found["who"], found["when"]): read_text(file, 64 << 10)
        for file, found in matches
        if not found["file"]
    }
    renamed: dict[str, tuple[re.Match[str], str]] = {}
    for _, found in matches:
        for own, stored in _RECEIPT_FILE.findall(
            "" if found["file"] else receipts[found["who"], found["when"]]
        ):
            renamed[stored.strip()] = found, own.strip()
    named = {file.name: (found, found["file"] or "") for file, found in matches} | renamed
    for file in files:
        if file.name in named:
            found, own_name = named[file.name]
            login = found["who"][len(title) + 1 :]
            said = _RECEIPT_NAME.match(receipts.get((found["who"], found["when"]), ""))
            person = Person(said[1], login=said[2]) if said else Person(login, login=login)
            when = _moment(found["when"], ["%Y-%m-%d-%H-%M-%S"])
            yield Claim(file, login, (person,), own_name, found["when"], when)


def brightspace(files: Sequence[Member]) -> Iterator[Claim]:
    """`2001-77 - Ada Lovelace - Mar 2, 2026 1149 PM - bot.py`, or a folder so named."""
    forms = [f"{day} {time}" for day in _DAYS for time in ("%I%M %p", "%H%M")]
    for file, found in _matching(_BRIGHTSPACE, files):
        login, _, name = found["name"].rpartition(" - ")
        plain = " ".join(re.sub(r"[,.:_]", "", found["when"]).split())
        when = _moment(re.sub(r"\b(?=\d{3}\b)", "0", plain), forms)
        person = Person(name.strip(), login=login, student_id=login)
        yield Claim(file, f"{found['id']} {name}", (person,), found["file"], found["when"], when)


def gradescope(files: Sequence[Member]) -> Iterator[Claim]:
    """`submission_90210/bot.py`, with the students' names in an index beside the folders."""
    index = next((file for file in files if file.name == _GRADESCOPE_INDEX), None)
    if index is None:
        return
    entries = _read_index(index)
    yield Claim(index, "", (), "")
    for file in files:
        folder, _, own_name = file.name.partition("/")
        if people := _submitters(entries.get(folder)):
            yield Claim(file, folder, people, own_name or folder)


SITES: dict[str, Callable[[Sequence[Member]], Iterator[Claim]]] = {
    "Gradescope": gradescope,
    "Moodle": moodle,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Canvas": canvas,
}


def is_a_students_folder(name: str) -> bool:
    return any(site.fullmatch(name[:_LONGEST_NAME]) for site in (_MOODLE, _BRIGHTSPACE))


def read_text(file: Member, most: int) -> str:
    with file.open() as stream:
        return decode_text(stream.read(most))


def _matching(pattern: re.Pattern[str], files: Any) -> Iterator[tuple[Member, re.Match[str]]]:
    for file in files:
        if len(file.name) <= _LONGEST_NAME and (found := pattern.fullmatch(file.name)):
            yield file, found


def _moment(text: str, forms: Sequence[str]) -> datetime | None:
    """In the course site's own time zone, whichever that is."""
    for form in forms:
        with suppress(ValueError):
            return datetime.strptime(text, form)  # noqa: DTZ007
    return None


def _read_index(index: Member) -> dict[str, Any]:
    import yaml  # few exports need it

    if index.size > _LONGEST_INDEX:
        raise Rejected(f"{_GRADESCOPE_INDEX} is over {_LONGEST_INDEX // MB} MB.")
    try:
        # This loader builds only lists, dicts and texts, and so passes over Ruby's tags.
        entries = yaml.load(read_text(index, _LONGEST_INDEX), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        raise Rejected(f"{_GRADESCOPE_INDEX} is damaged. Export the class's work again.") from None
    return entries if isinstance(entries, dict) else {}


def _submitters(entry: object) -> tuple[Person, ...]:
    listed = entry.get(":submitters") if isinstance(entry, dict) else None
    people = []
    for each in listed[:20] if isinstance(listed, list) else ():
        if isinstance(each, dict):
            said = (each.get(key) for key in (":name", ":sid", ":email"))
            name, sid, email = (text[:254] if isinstance(text, str) else "" for text in said)
            people.append(Person(name or email, student_id=sid, email=email))
    return tuple(people)
