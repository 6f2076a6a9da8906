"""Turns the bytes of a file that a person saved, or of a name in an archive, into text."""

from codecs import BOM_UTF8
from math import inf
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_CODE_PAGE = "latin_1"
"""It has a character for every byte, so it stands for any code page."""
_USUAL = ["ascii", "utf_8", _CODE_PAGE]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def decode_text(data: bytes, errors: str = "replace") -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    text = _decode(data.removeprefix(BOM_UTF8), _USUAL + _WIDE, "cp1252", errors)
    return text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ended files with Ctrl-Z


def decode_name(name: bytes, code_page: str) -> str:
    """UTF-8, or else `code_page`."""
    return _decode(name, _USUAL, code_page, "replace", sample=1)


def _decode(data: bytes, among: list[str], code_page: str, errors: str, sample: int = 64) -> str:
    from charset_normalizer import from_bytes  # slow to import, and many commands never need it

    readings = from_bytes(
        data,
        cp_isolation=among,
        steps=1,
        chunk_size=sample,
        # Code is no language, and a board that is drawn in a comment is not noise.
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    )
    # It files readings with equal hashes under one, and UTF-16 can hash as Latin-1 does.
    every_reading = (each for reading in readings for each in (reading, *reading.submatch))
    encoding = min(every_reading, key=_preference).encoding
    return data.decode(code_page if encoding == _CODE_PAGE else encoding, errors)


def _preference(reading: "CharsetMatch") -> tuple[bool, int]:
    """Left to itself, the library takes `x="°"` in UTF-8 for a code page, or even for UTF-16."""
    rank = _USUAL.index(reading.encoding) if reading.encoding in _USUAL else len(_USUAL)
    return "\0" in str(reading)[:8], rank
