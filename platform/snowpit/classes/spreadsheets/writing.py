"""Spreadsheets in which no cell is a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import BytesIO, StringIO

from django.utils import timezone
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]

# Also after a separator, since a spreadsheet in another country splits our lines elsewhere.
_CELL_START = re.compile(r"""(?:^|[,;\t\r\n])[\s"]*+(?=([-=+@\uff0d\uff1d\uff0b\uff20])?)""")


def timestamp(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M:%S %Z}"


def as_csv(table: Rows, encoding: str = "utf-8-sig") -> bytes:
    """By default with a byte-order mark, without which Excel misreads every accent."""
    text = StringIO()
    csv.writer(text).writerows(
        [_CELL_START.sub(_defused, cell) if isinstance(cell, str) else cell for cell in row]
        for row in table
    )
    return text.getvalue().encode(encoding)


def _defused(start: re.Match[str]) -> str:
    """With an apostrophe at each place where a cell could begin, if a formula follows."""
    if not start[1]:
        return start[0]
    at_the_head = start.start() == 0 and start[0][:1] not in (",", ";")
    return "'" * at_the_head + re.sub(r"[,;\t\r\n]", r"\g<0>'", start[0])


def as_xlsx(table: Rows) -> bytes:
    book, file = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    for row in table:
        sheet.append([ILLEGAL_CHARACTERS_RE.sub("", c) if isinstance(c, str) else c for c in row])
    for cell in (cell for cells in sheet.iter_rows() for cell in cells):
        if isinstance(cell.value, str):
            cell.data_type = "s"
        if cell.row == 1:
            cell.font = Font(bold=True)
            sheet.column_dimensions[cell.coordinate[:-1]].width = max(20, len(str(cell.value)) + 2)
    sheet.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()
