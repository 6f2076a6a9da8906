"""Rewrites source files as plain UTF-8, however they were saved. Data files are never touched."""

import re
from pathlib import Path, PurePosixPath

from arena.intake.names import SETTINGS, language_by_suffix
from arena.languages.project import LONGEST_SOURCE
from arena.text import decode_text

_HEADERS = (".h", ".hh", ".hpp", ".hxx")
_DECLARED_ENCODING = re.compile(
    rb"(?:[^\n]{0,200}\n)?[ \t]*#[^\n]{0,200}coding[:=][ \t]*(?!utf)\w", re.I
)


def is_code(path: PurePosixPath) -> bool:
    return bool(language_by_suffix(path)) or path.suffix in _HEADERS or path.name == SETTINGS


def clean_up(file: Path) -> None:
    """Rewrite it in UTF-8, with no byte-order mark and with Unix line ends."""
    if file.stat().st_size > LONGEST_SOURCE:
        return
    saved = code = file.read_bytes()
    # Python will read the file as it declares, whatever we write.
    if not (file.suffix == ".py" and _DECLARED_ENCODING.match(code)):
        code = decode_text(code).encode()
    code = code.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
    if b"\n" not in code:
        code = code.replace(b"\r", b"\n")
    if code != saved:
        file.write_bytes(code)


def read_code(file: Path) -> str:
    with file.open("rb") as stream:
        return decode_text(stream.read(LONGEST_SOURCE))
