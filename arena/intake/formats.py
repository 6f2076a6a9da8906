"""What an upload is, going by its first bytes, since its name may be wrong."""

from typing import Literal

from arena.source import Rejected
from arena.text import decode_text

HEAD = 4096
WHAT_TO_UPLOAD = "Upload a source file, or a zip or .tar.gz of the bot's folder."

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


def format_of(head: bytes, name: str) -> Literal["zip", "tar", "tar.gz", "text"]:
    """Raises Rejected, saying what the file is, if it is none of these. `name` is quoted."""
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if head.startswith(b"\x1f\x8b"):
        return "tar.gz"
    if head[257:262] == b"ustar" and b"\x00" in head[:257]:
        return "tar"
    if what := instead_of_code(head):
        raise Rejected(f"{name} is {what}. {WHAT_TO_UPLOAD}")
    return "text"


def instead_of_code(head: bytes) -> str | None:
    """What a file is, if it cannot be source code."""
    for signature, what in _SIGNATURES.items():
        if head.lstrip().startswith(signature):
            return what
    text = decode_text(head)
    if "\x00" in text:
        return "a binary file"
    if not text.strip() and len(head) < HEAD:
        return "empty"
    if text.lstrip().startswith("{") and '"cell_type"' in text:
        return "a Jupyter notebook"
    return None
