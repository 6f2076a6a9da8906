"""What an upload is, going by its first bytes, since its name may be wrong."""

import re
from pathlib import Path
from typing import Literal

from arena.intake.source_code import read_code
from arena.languages.families.python import EXPORT_A_NOTEBOOK
from arena.source import Rejected

Format = Literal["zip", "tar", "tar.gz", "tar.bz2", "tar.xz", "text"]

WHAT_TO_UPLOAD = "Upload a source file, or a zip, .tar.gz, .tar.bz2 or .tar.xz of the bot's folder."

_HEAD = 4096
_NOTEBOOK = "a Jupyter notebook"
_ARCHIVES: dict[Format, bytes] = {
    "zip": rb"PK\x03\x04|PK\x05\x06",
    "tar.gz": rb"\x1f\x8b",
    "tar.bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)",
    "tar.xz": rb"\xfd7zXZ\x00",
    "tar": rb"(?=.{0,256}\x00).{257}ustar",
}
_SIGNATURES = {
    b"%PDF-": "a PDF document",
    b"Rar!\x1a": "a RAR archive",
    b"7z\xbc\xaf\x27\x1c": "a 7-Zip archive",
    b"BZh91AY": "a bzip2 archive",
    b"\xfd7zXZ\x00": "an xz archive",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
    b"PK\x07\x08": "one part of a split zip",
    b"\x7fELF": "a compiled program",
    b"MZ\x90": "a compiled program",
    b"\xcf\xfa\xed\xfe": "a compiled program",
    b"\xca\xfe\xba\xbe": "a compiled program",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "a rich-text (RTF) document, not plain text",
    b"<!DOCTYPE html": "a web page",
    b"<!doctype html": "a web page",
}


def format_of(file: Path, name: str) -> Format:
    """The file's format, or Rejected, saying what it is instead. `name` is already quoted."""
    head = _head(file)
    for format, signature in _ARCHIVES.items():
        if re.match(signature, head, re.DOTALL):
            return format
    if what := instead_of_code(file):
        advice = EXPORT_A_NOTEBOOK if what == _NOTEBOOK else WHAT_TO_UPLOAD
        raise Rejected(f"{name} is {what}. {advice}")
    return "text"


def instead_of_code(file: Path) -> str | None:
    """What a file is, if it cannot be source code."""
    head = _head(file)
    for signature, what in _SIGNATURES.items():
        if head.lstrip().startswith(signature):
            return what
    text = read_code(file)[:_HEAD]  # the head's bytes may end in the middle of a character
    if "\x00" in text:
        return "a binary file"
    if not text.strip() and len(head) < _HEAD:
        return "empty"
    if text.lstrip().startswith("{") and '"cell_type"' in text:
        return _NOTEBOOK
    return None


def _head(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_HEAD)
