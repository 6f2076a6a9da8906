"""Workbooks that are small on disk and costly to read, which no spreadsheet library would write."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

_ROOT = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_ROOT}/spreadsheetml/2006/main"'
_LINKS = f"{_ROOT}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"

SHARED = '<c t="s"><v>0</v></c>'


def row(*texts, more=""):
    cells = "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)
    return f"<row>{cells}{more}</row>"


def handmade(rows="", shared="", styles="", after="", names="", sheets=1, note=""):
    """A roster of Ada alone, with more XML where it is given. All its sheets are one part."""
    listed = "".join(f'<sheet name="s{n}" sheetId="{n + 1}" r:id="a"/>' for n in range(sheets))
    parts = {
        "[Content_Types].xml": f"""<Types xmlns="{_ROOT}/package/2006/content-types">
            <Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
            <Override PartName="/xl/texts.xml" ContentType="{_TYPE}.sharedStrings+xml"/></Types>""",
        "xl/workbook.xml": f"""<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{listed}</sheets>
            <definedNames>{names}</definedNames></workbook>""",
        "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_ROOT}/package/2006/relationships">
            <Relationship Id="a" Type="{_LINKS}/worksheet" Target="sheet.xml"/></Relationships>""",
        "xl/texts.xml": f"<sst {_MAIN}><si><t>{shared}</t></si></sst>",
        "xl/styles.xml": f"<styleSheet {_MAIN}>{styles}</styleSheet>",
        "xl/sheet.xml": f"""<worksheet {_MAIN}><dimension ref="A1:XFD1048576"/>
            <sheetData>{row("Name", "Notes")}{row("Ada", more=note)}{rows}</sheetData>
            {after}</worksheet>""",
    }
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as book:
        for name, xml in parts.items():
            book.writestr(name, xml)
    return file.getvalue()


REFUSED = {
    "By row 4 the cells hold over 10,000,000 characters": lambda: handmade(
        row(more=SHARED * 100) * 200, shared="a b " * 20_000
    ),
    "more than 250 sheets": lambda: handmade(sheets=20_000),
    "more than 66,000 styles": lambda: handmade(styles=f"<cellXfs>{'<xf/>' * 10**6}</cellXfs>"),
    "more than 250,000 filled cells": lambda: handmade(row(more="<c/>" * 10**6)),
    "more than 1,200,000 XML elements": lambda: handmade(after="<a/>" * 2 * 10**6),
    "more than 10,000 rows": lambda: handmade(f'<row r="15000">{SHARED}</row>', shared="Bob"),
    "Row 2: .* too long, at 130,000 characters": lambda: b"Name\n" + b"(" * 130_000,
}
"""By what the refusal says."""

ADA_ALONE = {
    "a long comment": lambda: b"Name,Notes\nAda," + b"(" * 130_000,
    "a long shared comment": lambda: handmade(
        row("Ada", more=SHARED) * 99, shared="(" * 32_000, note=SHARED
    ),
    "a far corner": lambda: handmade('<row r="999999999"><c r="XFD999999999"/></row>', sheets=250),
    "unused styles": lambda: handmade(styles=f"<fonts>{'<font/>' * 70_000}</fonts>"),
    "a long number format": lambda: handmade(
        styles=f"""<numFmts><numFmt numFmtId="200" formatCode="{"[" * 10**6}"/></numFmts>
            <cellXfs><xf numFmtId="200"/></cellXfs>"""
    ),
    "a long page header": lambda: handmade(
        after=f"<headerFooter><oddHeader>{'&amp;L&amp;C&amp;R' * 999}\n.</oddHeader></headerFooter>"
    ),
    "a long print area": lambda: handmade(
        names=f'<definedName name="_xlnm.Print_Titles" localSheetId="0">{"a" * 10**6}</definedName>'
    ),
}
