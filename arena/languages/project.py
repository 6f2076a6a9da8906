"""A bot's folder as its author keeps it, to be read and never run."""

import json
import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from arena.languages.layout import SETTINGS, Layout, covers, layout_of
from arena.text import decode_text
from sandbox.folders import walk

LONGEST_SOURCE = 8 << 20
"""A longer file is a table that a program wrote."""
_LONGEST_CODE = 1 << 20
_MOST_CODE = 10 << 20
_LONGEST_MANIFEST = 128 << 10
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){32}""")
"""tomllib's time and memory grow with the square of a key's parts."""


class Project:
    """Paths are relative to `folder`. A build may have run in it, so no link is ever followed."""

    def __init__(self, folder: Path, whole: bool = False) -> None:
        """With `whole`, the layout that `bot.toml` gives is ignored."""
        self.folder = folder
        self._whole = whole

    @cached_property
    def layout(self) -> Layout:
        file = self.folder / SETTINGS
        if self._whole or file.is_symlink() or not file.is_file():
            return Layout()
        return layout_of(_parsed(_decoded(file), file.suffix))

    @cached_property
    def files(self) -> list[PurePosixPath]:
        """All but those that its author leaves out."""
        plain = (each.path for each in walk(self.folder) if each.is_file(follow_symlinks=False))
        files = (PurePosixPath(*Path(path).relative_to(self.folder).parts) for path in plain)
        left_out = self.layout.leave_out
        return sorted(
            file
            for file in files
            if str(file) == SETTINGS or not any(covers(pattern, file) for pattern in left_out)
        )

    @cached_property
    def folders(self) -> frozenset[PurePosixPath]:
        homes = {file.parent for file in self.files}
        return frozenset(folder for home in homes for folder in (home, *home.parents))

    @cached_property
    def _known(self) -> frozenset[PurePosixPath]:
        return frozenset(self.files)

    def __contains__(self, file: object) -> bool:
        return file in self._known

    def named(self, *patterns: str) -> list[PurePosixPath]:
        """The files that fit any pattern (see `matches`), those nearest the top first."""
        found = (file for file in self.files if matches(file, patterns))
        return sorted(found, key=lambda file: len(file.parts))

    def is_long(self, file: PurePosixPath) -> bool:
        """Whether `read` may give only the start of it."""
        return self._size(file) > _LONGEST_CODE

    def abridged(self, code: Iterable[PurePosixPath]) -> "Project":
        """The project less the last of `code`, if there is more of that than is worth studying."""
        room, dropped = _MOST_CODE, set()
        for file in code:
            if (size := min(self._size(file), LONGEST_SOURCE)) <= room:
                room -= size
            else:
                dropped.add(file)
        shorter = Project(self.folder, self._whole)
        shorter.files = [file for file in self.files if file not in dropped]
        return shorter

    def _size(self, file: PurePosixPath) -> int:
        return (self.folder / file).lstat().st_size

    def read(self, file: PurePosixPath, at_most: int = _LONGEST_CODE) -> str:
        """The start of a file, or nothing if the project has no such file."""
        if file not in self:
            return ""
        with (self.folder / file).open(encoding="utf-8-sig", errors="replace") as stream:
            return stream.read(at_most)

    def manifest(self, file: PurePosixPath) -> str:
        """The start of a file that no intake has cleaned, however it was saved."""
        return _decoded(self.folder / file) if file in self else ""

    def table(self, file: PurePosixPath, *keys: str) -> dict[str, Any]:
        """A JSON or TOML file, or the table under `keys` in it. Empty if it is absent or broken."""
        found = _parsed(self.manifest(file), file.suffix)
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        return found if isinstance(found, dict) else {}


def _decoded(path: Path) -> str:
    with path.open("rb") as stream:
        return decode_text(stream.read(_LONGEST_MANIFEST))


def _parsed(text: str, suffix: str) -> Any:
    try:
        if suffix == ".json":
            return json.loads(text)
        return {} if DEEP_KEY.search(text) else tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}


def resolve(folder: PurePosixPath, written: str) -> PurePosixPath:
    """Where a path leads that was written in `folder`. If that is outside, no project has it."""
    parts: list[str] = []
    for part in (folder / written.replace("\\", "/")).parts:
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        else:
            parts.append(part)
    return PurePosixPath(*parts)


def distance(file: PurePosixPath, other: PurePosixPath) -> int:
    """How many folders one goes up and down, from one file to the other."""
    return len(set(file.parents) ^ set(other.parents))


def matches(file: PurePosixPath, patterns: Iterable[str]) -> bool:
    """Whether a file fits a pattern, at any depth: `*_test.go`, or `tests/` for all in a folder.

    The patterns are our own, and `*` stands for any part of one name.
    """
    return bool(_compiled(tuple(patterns)).search(f"/{file}"))


@cache
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    each = (
        re.escape(pattern).replace(r"\*", "[^/]*") + ("" if pattern.endswith("/") else r"\Z")
        for pattern in patterns
    )
    return re.compile(f"/(?:{'|'.join(each) or '(?!)'})")
