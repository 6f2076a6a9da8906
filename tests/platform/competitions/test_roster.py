"""A roster as people save it gives the same students as a clean one, or names the row."""

import csv
import zipfile
from io import BytesIO, StringIO
from pathlib import Path
from random import Random

import pytest
from openpyxl import Workbook, load_workbook

from snowpit.classes.roster import read_roster
from snowpit.classes.spreadsheets.writing import as_csv, as_xlsx
from snowpit.classes.students import Student
from snowpit.errors import Refused
from tests import workbooks
from tests.uploads import zipped

CLEAN = "Name,Email,Student ID\nAda Frost,ada@example.org,0101\nBjörn Snö,bjorn@example.org,102\n"
STUDENTS = [
    Student("Ada Frost", "ada@example.org", "0101"),
    Student("Björn Snö", "bjorn@example.org", "102"),
]


def workbook():
    book, file = Workbook(), BytesIO()
    book.active.append(["Notes for next term"])
    sheet = book.create_sheet()
    for row in [["Students"], [], ["Name", "Email", "Student ID"]]:
        sheet.append(row)
    for student in STUDENTS:
        sheet.append([student.name, student.email, float(student.student_id)])
    sheet["C4"].number_format = "0000"
    book.save(file)
    return file.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "a separator line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "padded with zeros": CLEAN.encode() + bytes(501),
    "decomposed accents": CLEAN.replace("ö", "o\u0308").encode(),
    "a title": ("Snow 101, spring\nStudent\n\n" + CLEAN).encode(),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n").encode(),
    "other case": CLEAN.replace("Name,Email", "NAME, e-mail ").replace("ada@", "ADA@").encode(),
    "a repeated student": (CLEAN + "ada frost,Ada@example.org,101\n").encode(),
    "repeated headings": (CLEAN + CLEAN).encode(),
    "other columns": (
        "ID number,Surname,Group,Email address,First name\n"
        "0101,Frost,A,ada@example.org,Ada\n102,Snö,B,bjorn@example.org,Björn\n"
    ).encode(),
    "a workbook": workbook(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_as_people_save_it(form):
    assert read_roster(SAVED[form]).checked() == STUDENTS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Cleo,cleo at example,103", "Row 4: 'cleo at example' is not an email"),
        (CLEAN + "\nCleo,ada@example.org,103", "Row 5: 'ada@example.org' is also in row 2"),
        (CLEAN + "Hail, Cleo,cleo@example.org,103", "Row 4: it has more cells"),
        (CLEAN + "Total: 2", "Row 4: 'Total: 2' has no email"),
        (CLEAN + "Cleo,,1.23E+11", "Row 4: the ID '1.23E.11' has been rounded"),
        (CLEAN + "Cl\0eo,,103", "Row 4: .* not plain text"),
        ('Name\n"Ada\nBob\nCleo\n', "Row 2: a quotation mark"),
        ("Ada,ada@example.org", "No row of headings"),
        ("", "No row of headings"),
        ("Name,Email\n", "no students below the headings in row 1"),
        ("PK\x03\x04 and no more", "not an xlsx workbook"),
        ("Name\n" + "".join(f"s{n}\n" for n in range(2001)), "2,000 students at most"),
        ("x" * (2**21 + 1), "2 MB at most"),
    ],
    ids=lambda text: ascii(text[-20:]),
)
def test_a_bad_roster_is_refused_with_the_cause(content, message):
    with pytest.raises(Refused, match=message):
        read_roster(content.encode()).checked()


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_roster_in_another_code_page_is_refused(end):
    with pytest.raises(Refused, match="Save it as CSV UTF-8"):
        read_roster(f"Name\nHélène{end}".encode("mac-roman"))


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_workbook_that_could_unpack_without_bound_is_refused(method):
    book = zipfile.ZipFile(BytesIO(workbook()))
    with pytest.raises(Refused, match="not an xlsx workbook"):
        read_roster(zipped({name: book.read(name) for name in book.namelist()}, method))


@pytest.mark.parametrize("refusal", workbooks.REFUSED)
@pytest.mark.slow
def test_a_small_file_that_is_costly_to_read_is_refused(refusal):
    with pytest.raises(Refused, match=refusal):
        read_roster(workbooks.REFUSED[refusal]()).checked()


@pytest.mark.parametrize("bulk", workbooks.ADA_ALONE)
def test_bulk_that_a_roster_does_not_need_is_passed_over(bulk):
    assert read_roster(workbooks.ADA_ALONE[bulk]()).checked() == [Student("Ada")]


def test_a_damaged_sheet_is_not_read_in_part():
    with pytest.raises(Refused, match="not an xlsx workbook"):
        read_roster(workbooks.handmade("<row>"))


def test_a_name_in_several_fonts_is_one_name():
    runs = "<r><rPr><b/></rPr><t>Bo </t></r><r><t>&amp; Co</t></r><rPh><t>sound</t></rPh>"
    book = workbooks.handmade(f'<row><c t="inlineStr"><is>{runs}</is></c></row>')
    assert read_roster(book).checked()[1] == Student("Bo & Co")


SAMPLES = Path(__file__).with_name("rosters")
GERMAN = (SAMPLES / "german-shared-surname.csv").read_bytes()


@pytest.mark.parametrize("name", ["brightspace", "canvas-manual-posting", "canvas-split-names"])
def test_a_course_sites_export_is_its_two_students(name):
    students = read_roster((SAMPLES / f"{name}.csv").read_bytes()).checked()
    assert [(s.student_id, s.username) for s in students] == [("7001", "one"), ("7002", "two")]
    assert [s.canvas_id for s in students] == (["101", "102"] if "canvas" in name else ["", ""])


def test_a_real_student_with_the_test_students_name_stays():
    sample = (SAMPLES / "canvas-split-names.csv").read_bytes().replace(b"103,,", b"103,7003,")
    assert read_roster(sample).checked()[-1].name == "Test Student"


@pytest.mark.parametrize(
    ("content", "question"),
    [
        (GERMAN.decode(), "seem to matter: Vorname, Matrikelnummer"),
        ("Name;Matrikelnummer\nMuster;7001\nAnders;7002", "seem to matter: Matrikelnummer"),
        ("Name,Courriel\nAda,a@example.org", "seem to matter: Courriel"),
        ("Name,Group\nWei Zhang,A\nWei Zhang,B", "seem to matter: Group"),
        ("Name,ID,,Name,ID\nAda,1,,Bob,2", "seem to matter: Name, ID"),
        ("Nachname;Vorname\nEins;Student\nZwei;Ada", "Row 1 has: Nachname, Vorname"),
        ("Ada,1\nName,ID\nZoe,2", "Row 1 looks like a student"),
        ("Name,ID\nAda,1\n\nID,Name\n2,Bob", "Row 4: it holds other headings"),
    ],
)
def test_a_roster_that_could_be_misread_is_a_question(content, question):
    with pytest.raises(Refused, match=question):
        read_roster(content.encode()).checked()


def test_the_organiser_says_what_the_columns_are():
    roles = {"vorname": "first", "1": "last", "Matrikelnummer": "student_id"}
    assert read_roster(GERMAN, roles).checked() == [
        Student("Eins Muster", student_id="7001"),
        Student("Zwei Muster", student_id="7002"),
    ]
    assert read_roster(GERMAN, {}).checked() == [Student("Muster")] * 2
    assert len(read_roster(b"Ada,1\nBob,2", {"1": "name", "2": "student_id"}, 0).checked()) == 2
    for wrong, words in [
        ({"Vornam": "first"}, "No one column is called 'Vornam'"),
        ({"2": "given"}, "cannot be 'given'"),
        ({"2": "email", "3": "email"}, "Two columns are given as Email"),
    ]:
        with pytest.raises(Refused, match=words):
            read_roster(GERMAN, wrong)


def test_every_row_of_any_roster_is_a_student_or_is_accounted_for():
    rng = Random(1)
    headings = ["Name", "Vorname", "First name", "ID", "Nr", "Email", "Login", "Gruppe", "Student"]
    cells = ["Ada", "Bob", "Student", "Name", "7001", "7002", "a@example.org", "b@example.org", ""]
    for _ in range(2000):
        top = rng.sample(headings, rng.randint(1, 4))
        rows = [top, *(rng.choices(cells, k=len(top)) for _ in range(rng.randint(1, 4)))]
        read = read_roster("\n".join(map(rng.choice(",;\t").join, rows)).encode())
        if not (read.problem or read.question):
            told = [read.layout.heading_row, *(each.row for each in read.students + read.skipped)]
            assert sorted(told) == [number for number, row in enumerate(rows, 1) if any(row)]
            if not read.students[0].identifiers():
                merged = [each for each in read.skipped if each.reason.startswith("repeats row")]
                assert all(rows[row - 1] == rows[int(why.split()[-1]) - 1] for row, why in merged)


FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "a;=1+1", "a\n=1", "\uff1d1"]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_of_a_csv_starts_a_formula_however_it_is_split(separator):
    text = as_csv([["x", cell] for cell in FORMULAS]).decode("utf-8-sig")
    cells = [cell for row in csv.reader(StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@\uff1d"))] == []


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    [row] = load_workbook(BytesIO(as_xlsx([[*FORMULAS, 51.5]]))).active.rows
    assert [cell.value for cell in row] == [*FORMULAS, 51.5]
    assert [cell.data_type for cell in row] == ["s"] * len(FORMULAS) + ["n"]
