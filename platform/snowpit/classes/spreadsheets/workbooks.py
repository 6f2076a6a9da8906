"""Cuts a workbook down to its cells before openpyxl sees it.

openpyxl builds an object for every style, rule and name in a file, and runs patterns over them that
are far worse than linear. A few kilobytes can cost it minutes, and a roster needs none of them.
"""

from collections import Counter
from io import BytesIO
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from snowpit.errors import TooLarge

MOST_UNPACKED_MB = 20
MOST_ELEMENTS = 1_200_000
LONGEST_ATTRIBUTE = 255
"""As long as Excel lets a number's format be."""

# The elements that are kept, by their parent.
_KEPT = {
    "": {"Types", "Relationships", "workbook", "sst", "styleSheet", "worksheet"},
    "Types": {"Default", "Override"},
    "Relationships": {"Relationship"},
    "workbook": {"workbookPr", "sheets"},
    "sheets": {"sheet"},
    "styleSheet": {"numFmts", "cellXfs"},
    "numFmts": {"numFmt"},
    "cellXfs": {"xf"},
    "worksheet": {"sheetData"},
    "sheetData": {"row"},
    "row": {"c"},
    "c": {"v", "is"},
    "sst": {"si"},
    "si": {"t", "r"},
    "is": {"t", "r"},
    "r": {"t"},
}
_LIMITS = {
    "c": (250_000, "filled cells"),
    "si": (250_000, "texts"),
    "r": (100_000, "changes of font"),
    "xf": (66_000, "styles"),
    "numFmt": (5000, "number formats"),
    "sheet": (250, "sheets"),
    "Relationship": (250, "sheets"),
    **dict.fromkeys(("Default", "Override"), (5000, "parts")),
    **dict.fromkeys(("workbookPr", "sheets", "numFmts", "cellXfs"), (100, "parts")),
}


def bare_copy(content: bytes) -> BytesIO:
    """The workbook, unpacked, with only its sheets' values and their number formats."""
    copy, counts = BytesIO(), Counter[str]()
    with ZipFile(BytesIO(content)) as packed, ZipFile(copy, "w") as plain:
        if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_MB * 2**20:
            raise TooLarge(f"This workbook unpacks to over {MOST_UNPACKED_MB} MB. Save it as CSV.")
        for part in packed.infolist():
            # zipfile unpacks the other methods with no bound on memory, and no workbook uses them.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with packed.open(part) as stream:
                xml = stream.read(part.file_size)
            try:
                plain.writestr(part.filename, _Filter(counts).apply(xml))
            except _Unwanted:
                continue
            except expat.ExpatError:
                # A picture is never opened, and a damaged sheet must fail rather than go missing.
                plain.writestr(part.filename, "")
    return copy


class _Unwanted(Exception):
    """The part holds nothing that is kept."""


class _Filter:
    """Writes one part again, less what is not kept. `counts` runs over the whole workbook."""

    def __init__(self, counts: Counter[str]) -> None:
        self._counts = counts
        self._written: list[str] = []
        self._open: list[str | None] = [""]
        """The elements that it is inside, with None for each that is left out."""
        self._empty_cell = False

    def apply(self, xml: bytes) -> str:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.Parse(xml, True)
        return "".join(self._written)

    def _doctype(self, *_: object) -> None:
        raise expat.ExpatError("Its entities could expand without end.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count("", MOST_ELEMENTS, "XML elements")
        parent, name = self._open[-1], tag.rpartition(":")[2]
        kept = parent is not None and name in _KEPT.get(parent, ())
        if not kept and parent == "":
            raise _Unwanted
        if not kept or (name == "Relationship" and not attributes.get("Type", "").endswith("heet")):
            self._open.append(None)
            return
        self._open.append(name)
        self._empty_cell = name == "c" and "r" in attributes
        values = [f" {key}={quoteattr(it[:LONGEST_ATTRIBUTE])}" for key, it in attributes.items()]
        self._written.append(f"<{tag}{''.join(values)}>")
        if name == "worksheet":
            # openpyxl would read each sheet through in search of its size.
            self._written.append(f'<{tag.removesuffix(name)}dimension ref="A1"/>')

    def _text(self, text: str) -> None:
        if self._open[-1] in ("v", "t"):
            self._written.append(escape(text))

    def _end(self, tag: str) -> None:
        if (name := self._open.pop()) is None:
            return
        if self._empty_cell:
            self._empty_cell = False
            self._written.pop()
            return
        self._written.append(f"</{tag}>")
        if name in _LIMITS:
            self._count(name, *_LIMITS[name])

    def _count(self, name: str, most: int, what: str) -> None:
        self._counts[name] += 1
        if self._counts[name] > most:
            raise TooLarge(f"This workbook has more than {most:,} {what}. Save the roster as CSV.")
