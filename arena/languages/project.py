"""A bot's folder as its author keeps it, to be read and never run."""

import json
import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from sandbox.folders import walk

_LONGEST_CODE = 1 << 20
_LONGEST_MANIFEST = 128 << 10
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){32}""")
"""tomllib's time and memory grow with the square of a key's parts."""


class Project:
    """Paths are relative to `folder`. A build may have run in it, so no link is ever followed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def files(self) -> list[PurePosixPath]:
        plain = (each.path for each in walk(self.folder) if each.is_file(follow_symlinks=False))
        return sorted(PurePosixPath(*Path(path).relative_to(self.folder).parts) for path in plain)

    @cached_property
    def _known(self) -> frozenset[PurePosixPath]:
        return frozenset(self.files)

    def __contains__(self, file: object) -> bool:
        return file in self._known

    def named(self, *patterns: str) -> list[PurePosixPath]:
        """The files that fit any pattern (see `matches`), those nearest the top first."""
        found = (file for file in self.files if matches(file, patterns))
        return sorted(found, key=lambda file: len(file.parts))

    def read(self, file: PurePosixPath, at_most: int = _LONGEST_CODE) -> str:
        """The start of a file, or nothing if the project has no such file."""
        if file not in self:
            return ""
        with (self.folder / file).open(encoding="utf-8-sig", errors="replace") as stream:
            return stream.read(at_most)

    def manifest(self, file: PurePosixPath) -> str:
        """The start of a file that no intake has cleaned, however it was saved."""
        from arena.text import decode_text

        if file not in self:
            return ""
        with (self.folder / file).open("rb") as stream:
            return decode_text(stream.read(_LONGEST_MANIFEST))

    def table(self, file: PurePosixPath, *keys: str) -> dict[str, Any]:
        """A JSON or TOML file, or the table under `keys` in it. Empty if it is absent or broken."""
        text = self.manifest(file)
        try:
            if file.suffix == ".json":
                found = json.loads(text)
            else:
                found = {} if DEEP_KEY.search(text) else tomllib.loads(text)
        except (ValueError, RecursionError):
            return {}
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        return found if isinstance(found, dict) else {}


def resolve(folder: PurePosixPath, written: str) -> PurePosixPath:
    """Where a path leads that was written in `folder`. If that is outside, no project has it."""
    parts: list[str] = []
    for part in (folder / written.replace("\\", "/")).parts:
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        else:
            parts.append(part)
    return PurePosixPath(*parts)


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
