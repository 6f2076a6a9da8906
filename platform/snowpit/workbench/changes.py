"""What changed in the source from one version to another."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal, NamedTuple
from zipfile import ZipFile

from snowpit.bots.models import Submission
from snowpit.workbench.files import MOST_BYTES, archive_of, text_of

MOST_LINES = 6000
"""For one page, both versions' together, since comparing takes the square of their number."""


class Line(NamedTuple):
    kind: Literal["same", "removed", "added"]
    old: int | None
    new: int | None
    text: str


@dataclass(frozen=True)
class FileChange:
    name: str
    kind: Literal["added", "removed", "changed"]
    hunks: list[list[Line]] | None
    """None if it is binary, or too long to compare."""


def changes(old: Submission, new: Submission) -> list[FileChange]:
    found, lines_left, bytes_left = [], MOST_LINES, MOST_BYTES
    with archive_of(old) as before, archive_of(new) as after:
        old_sums, new_sums = _checksums(before), _checksums(after)
        for name in sorted({name for name, _ in old_sums.items() ^ new_sums.items()}):
            was = text_of(before, name, bytes_left) if name in old_sums else ""
            now = text_of(after, name, bytes_left) if name in new_sums else ""
            hunks = None
            if was is not None and now is not None:
                old_lines, new_lines = was.splitlines(), now.splitlines()
                if (lines := len(old_lines) + len(new_lines)) <= lines_left:
                    hunks = list(_hunks(old_lines, new_lines))
                    lines_left, bytes_left = lines_left - lines, bytes_left - len(was) - len(now)
            if name in old_sums and name in new_sums:
                found.append(FileChange(name, "changed", hunks))
            else:
                found.append(FileChange(name, "added" if name in new_sums else "removed", hunks))
    return found


def _checksums(archive: ZipFile) -> dict[str, tuple[int, int]]:
    return {info.filename: (info.CRC, info.file_size) for info in archive.infolist()}


def _hunks(old: list[str], new: list[str]) -> Iterator[list[Line]]:
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes():
        lines = []
        for tag, i, i_end, j, j_end in group:
            if tag == "equal":
                lines += [Line("same", at + 1, at - i + j + 1, old[at]) for at in range(i, i_end)]
            else:
                lines += [Line("removed", at + 1, None, old[at]) for at in range(i, i_end)]
                lines += [Line("added", None, at + 1, new[at]) for at in range(j, j_end)]
        yield lines
