"""The lines of a draft that a compiler's message or a traceback points to."""

import re
from collections.abc import Collection
from dataclasses import dataclass

MOST_MARKS = 20

# bot.c:3, Bot.cs(3,5), Bot.cs:line 3, `bot.py, line 3` and `File "bot.py", line 3`
_LINE = r"""(?:"?, line |:line |:|\()(\d{1,7})\b"""
_TROUBLE = re.compile(r"error|exception|panic|assert", re.IGNORECASE)
_ASIDE = re.compile(r"(?:^|: )(?:warning|note|help)\b|^In file included|^ +from |\[WARNING\]")
_PYTHON_TRACEBACK = "Traceback (most recent call last):"
_LONGEST_LINE = 500


@dataclass(frozen=True)
class Mark:
    file: str
    line: int
    message: str


def find_marks(text: str, files: Collection[str]) -> list[Mark]:
    """The likeliest cause first."""
    _, is_python, text = text.rpartition(_PYTHON_TRACEBACK)
    lines = [line[:_LONGEST_LINE] for line in text.splitlines() if line.strip()]
    # Each path with any of its first folders left off, since a folder's name may hold a space.
    tails = (file.split("/", count)[-1] for file in files for count in range(file.count("/") + 1))
    names = "|".join(map(re.escape, tails))
    place = re.compile(rf"(?:(?<=file://)|(?<![\w./-]))((?:[\w.-]*/)*(?:{names})){_LINE}")
    marks: dict[tuple[str, int], Mark] = {}
    for at, line in enumerate(lines):
        if found := place.search(line):
            file = _file_meant(found[1], files)
            message = _python_error(lines) if is_python else _message(lines, at, found.end())
            if file and message is not None:
                marks.setdefault((file, int(found[2])), Mark(file, int(found[2]), message))
    # Python alone prints the innermost call last.
    return list(reversed(marks.values()) if is_python else marks.values())[:MOST_MARKS]


def _file_meant(path: str, files: Collection[str]) -> str | None:
    """Intake may have taken a folder off the front, and Java names no folder at all."""
    path = path.removeprefix("./")
    alike = [file for file in files if f"/{file}".endswith(f"/{path}")]
    if path.startswith("/"):  # the folder in which it was built
        alike += [file for file in files if path.endswith(f"/{file}")]
    return path if path in files else next(iter(alike), None)


def _python_error(lines: list[str]) -> str:
    return next((line for line in lines if not line.startswith(" ")), "")


def _message(lines: list[str], at: int, end: int) -> str | None:
    """None for a warning. Some tools say what is wrong after the place, and some above it."""
    line = lines[at]
    if _ASIDE.search(line):
        return None
    is_frame = line.startswith((" ", "\t"))
    if not is_frame and (words := re.sub(r"^[\d:,) ]*", "", line[end:])):
        return words
    if "panicked at" in line:
        return " ".join(lines[at + 1 : at + 2])
    # Node begins with the place and a quotation, so its words come after.
    for other in reversed(lines[:at]) if is_frame else lines[at + 1 :]:
        if not other.startswith((" ", "\t")):
            if _ASIDE.search(other):
                return None
            if _TROUBLE.search(other):
                return other
    return ""
