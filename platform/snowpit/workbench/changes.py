"""What changed in the source from one version to another."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from snowpit.bots.models import Submission
from snowpit.workbench.files import checksums_of, contents_of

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
    sums, (before, old_kept), (after, new_kept) = (
        [checksums_of(old), checksums_of(new)],
        contents_of(old),
        contents_of(new),
    )
    found, room = [], MOST_LINES
    for name in sorted({*sums[0], *sums[1]}):
        if sums[0].get(name) == sums[1].get(name):
            continue
        was, now = before.get(name, "").splitlines(), after.get(name, "").splitlines()
        hunks = None
        if name not in old_kept and name not in new_kept and len(was) + len(now) <= room:
            hunks, room = list(_hunks(was, now)), room - len(was) - len(now)
        if name in sums[0] and name in sums[1]:
            found.append(FileChange(name, "changed", hunks))
        else:
            found.append(FileChange(name, "added" if name in sums[1] else "removed", hunks))
    return found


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
