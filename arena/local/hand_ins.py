"""Splits a class's work by student, from the folder or zip that a course site exports."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from zipfile import is_zipfile

from arena.intake import IntakeLimits, archives
from arena.intake.manifest import Member, manifest_of, write_out
from arena.intake.names import is_litter, language_by_suffix, respelt
from arena.source import Rejected

# Both give the student's name, a number that tells namesakes apart, and the file's own name.
_CANVAS = re.compile(r"(?P<name>[^/]+?)(?:_late)?_(?P<id>\d{2,})_\d{2,}_(?P<file>[^/]+)", re.I)
_MOODLE = re.compile(r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?/?(?P<file>.+)", re.S)
# Canvas marks a file that is handed in again: bot-1.py.
_HANDED_IN_AGAIN = re.compile(r"-\d{1,2}(?=\.[\w.]+$)")
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz")
_PAPERWORK = (".csv", ".xlsx", ".html", ".md", ".pdf", ".txt", ".yml")
_MOST_WRAPPERS = 32
_WHOLE_CLASS = IntakeLimits(files=50_000)


@dataclass(frozen=True)
class HandIn:
    name: str
    upload: Path
    problem: str | None = None
    """Why its files could not be unpacked."""


def is_course_export(path: Path) -> bool:
    """Whether most of its files are named as Canvas or Moodle names them."""
    if not path.is_dir() and not is_zipfile(path):
        return False
    try:
        with _files(path) as files:
            return 2 * sum(_named_by_a_site(file.name) is not None for file in files) > len(files)
    except Rejected:
        return False


def split(export: Path, into: Path) -> list[HandIn]:
    """Each student's files in a folder of their own. Any other file or folder is one student's."""
    by_student: dict[tuple[str, str], list[Member]] = defaultdict(list)
    with _files(export) as files:
        for file in files:
            if found := _whose(file.name):
                name, id, own_name = found
                by_student[name, id].append(replace(file, name=own_name))
        namesakes = Counter(name for name, _ in by_student)
        return [
            _unpack(name if namesakes[name] == 1 else f"{name} ({id})", own, into / str(number))
            for number, ((name, id), own) in enumerate(sorted(by_student.items()))
        ]


@contextmanager
def _files(export: Path) -> Iterator[list[Member]]:
    if export.is_dir():
        yield _listed(archives.in_folder(export))
        return
    with export.open("rb") as packed:
        try:
            files = _listed(archives.in_zip(packed, _WHOLE_CLASS))
        except archives.DAMAGE:
            raise Rejected(f"{export} is not a folder or a whole zip.") from None
        yield files


def _listed(members: Iterator[Member]) -> list[Member]:
    files = []
    for count, member in enumerate(members):
        if count > _WHOLE_CLASS.entries:
            raise Rejected(f"A class's folder may hold {_WHOLE_CLASS.entries:,} files at most.")
        name = member.name.replace("\\", "/")
        if member.kind != "folder" and not is_litter(PurePosixPath(name)):
            files.append(replace(member, name=name))
    # People pack the folder as often as its contents.
    for _ in range(_MOST_WRAPPERS):
        tops = {file.name.partition("/")[0] for file in files}
        if len(tops) != 1 or any("/" not in f.name or _named_by_a_site(f.name) for f in files):
            break
        files = [replace(file, name=file.name.partition("/")[2]) for file in files]
    return files


def _named_by_a_site(path: str) -> tuple[str, str, str] | None:
    if found := _MOODLE.fullmatch(path):
        return found["name"], found["id"], found["file"]
    # Given a path, the pattern would fail only after trying every way to split it.
    if "/" not in path and (found := _CANVAS.fullmatch(path)):
        return found["name"], found["id"], _HANDED_IN_AGAIN.sub("", found["file"])
    return None


def _whose(path: str) -> tuple[str, str, str] | None:
    if found := _named_by_a_site(path):
        return found
    top, _, inside = path.partition("/")
    if inside:
        return top, top, inside
    meant = respelt(PurePosixPath(top))
    if meant.suffix.lower() in _PAPERWORK or top.startswith("."):
        return None
    return meant.with_suffix("").name.removesuffix(".tar"), top, top


def _unpack(name: str, files: list[Member], folder: Path) -> HandIn:
    try:
        paths = write_out(manifest_of(files, IntakeLimits()), folder)
    except Rejected as reason:
        return HandIn(name, folder, str(reason))
    except (*archives.DAMAGE, PermissionError):
        return HandIn(name, folder, "Its files are damaged, or cannot be read.")
    folder.mkdir(parents=True, exist_ok=True)
    packed_up = [path for path in paths if path.name.lower().endswith(_ARCHIVES)]
    if len(paths) == 1:
        return HandIn(name, folder / paths[0])
    if len(packed_up) == 1 and not any(map(language_by_suffix, paths)):
        return HandIn(name, folder / packed_up[0])  # with a report beside it
    return HandIn(name, folder)
