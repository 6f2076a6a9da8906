"""Reads the cells of a CSV or xlsx file, however it was saved."""

import csv
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from arena.text import decode_text
from snowpit.classes.spreadsheets.workbooks import bare_copy
from snowpit.errors import Refused, TooLarge

Grid = list[list[str]]

MOST_MB = 2
MOST_ROWS = 10_000
MOST_COLUMNS = 100
MOST_SHEETS = 10
MOST_CHARACTERS = 10_000_000
"""A workbook stores a repeated text once, so its size is no bound on this."""
LONGEST_CELL = 500
"""A longer one is no heading and no student's detail, and is left untidied."""

# Putting a letter's accents in order is quadratic, and no language has so many.
_HEAP_OF_ACCENTS = re.compile(r"[^\w\x00-\x7f]{30}")
_SAVE_AS = "Save it as CSV or xlsx, and try again."


def readings(content: bytes) -> list[Grid]:
    """A workbook's sheets, or a text split at each likely separator. The caller picks one."""
    if len(content) > MOST_MB * 2**20:
        raise TooLarge(f"A roster may be {MOST_MB} MB at most. Leave out the other columns.")
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Refused(f"This is an old or locked workbook, or a document. {_SAVE_AS}")
    if is_a_workbook(content):
        return _sheets(content)
    text = _decoded(content)
    return [_split(text, separator) for separator in ",;\t|"]


def is_a_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def _decoded(content: bytes) -> str:
    try:
        return decode_text(content, errors="strict").rstrip("\0\x1a")
    except UnicodeDecodeError:
        raise Refused(
            "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8."
        ) from None


def _split(text: str, separator: str) -> Grid:
    rows = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return _tidy([rows])[0]
    except csv.Error:
        raise Refused(
            f"Row {rows.line_num} is far too long. Is a quotation mark unclosed?"
        ) from None


def _sheets(content: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(bare_copy(content), read_only=True, data_only=True)
            sheets: list[Any] = [each for each in book.worksheets if each.sheet_state == "visible"]
            # Any number of sheets can name the same part of the file.
            distinct = {sheet._worksheet_path: sheet for sheet in sheets}
            return _tidy(map(_cells, islice(distinct.values(), MOST_SHEETS)))
    except Refused:
        raise
    except Exception:
        # A damaged workbook fails in as many ways as it has parts.
        raise Refused(f"This is not an xlsx workbook that can be read. {_SAVE_AS}") from None


def _cells(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()
    for row in sheet.iter_rows(max_col=MOST_COLUMNS):
        yield ["" if cell is EMPTY_CELL else _as_shown(cell) for cell in row]


def _as_shown(cell: Any) -> str:
    """A cell's text. A student's number keeps the leading zeros that its format gives it."""
    value = cell.value
    if isinstance(value, int | float) and value == int(value):
        zeros = cell.number_format if set(cell.number_format) == {"0"} else ""
        return str(int(value)).zfill(len(zeros))
    return "" if value is None else str(value)


def _tidy(sheets: Iterable[Iterator[Sequence[str]]]) -> list[Grid]:
    grids: list[Grid] = []
    characters = 0
    for rows in sheets:
        grids.append([])
        for number, row in enumerate(islice(rows, MOST_ROWS), 1):
            characters += sum(map(len, filter(None, row)))
            if characters > MOST_CHARACTERS:
                raise TooLarge(
                    f"By row {number} the cells hold over {MOST_CHARACTERS:,} characters. "
                    "Leave out the columns of long text."
                )
            grids[-1].append([cell and _plain(cell) for cell in row[:MOST_COLUMNS]])
        # Formatting leaves a tail of empty rows in many a sheet.
        if any(any(row) for row in islice(rows, MOST_ROWS)):
            raise TooLarge(f"This file has more than {MOST_ROWS:,} rows. Import it in parts.")
    return grids


def _plain(cell: str) -> str:
    cell = cell.strip()
    if (cell.isascii() and cell.isalnum()) or len(cell) > LONGEST_CELL:
        return cell
    # A line break inside it stays, as the sign of a cell that has swallowed other rows.
    text = "\n".join(" ".join(line.split()) for line in cell.splitlines())
    if not _HEAP_OF_ACCENTS.search(text):
        text = unicodedata.normalize("NFC", text)
    text = re.sub("[\u200b\ufeff\u00ad\u200e\u200f]", "", text).strip()
    return re.sub(r'^="(.*)"$', r"\1", text)
