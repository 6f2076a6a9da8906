"""The files that an organiser downloads."""

from collections.abc import Iterable
from io import BytesIO

from django.http import FileResponse

from snowpit.classes.course_files import for_canvas, for_moodle
from snowpit.classes.gradebook import gradebook
from snowpit.classes.sources import HandIn, packed
from snowpit.classes.spreadsheets.writing import as_csv, as_xlsx
from snowpit.competitions.models import Competition

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_COURSE_SITES = {"canvas": for_canvas, "moodle": for_moodle}


def gradebook_file(competition: Competition, kind: str) -> FileResponse:
    book = gradebook(competition)
    if kind in _COURSE_SITES:
        content, ending = as_csv(_COURSE_SITES[kind](book), "utf-8"), f"-for-{kind}.csv"
    else:
        content, ending = (as_xlsx if kind == "xlsx" else as_csv)(book.table()), f".{kind}"
    name, content_type = (
        f"{competition.slug}-gradebook{ending}",
        XLSX if kind == "xlsx" else "text/csv",
    )
    return FileResponse(
        BytesIO(content), as_attachment=True, filename=name, content_type=content_type
    )


def sources_file(hand_ins: Iterable[HandIn], name: str) -> FileResponse:
    return FileResponse(
        packed(hand_ins), as_attachment=True, filename=f"{name}.zip", content_type="application/zip"
    )
