"""The files that an organiser downloads."""

from collections.abc import Iterable
from io import BytesIO

from django.http import FileResponse

from snowpit.classes.gradebook import gradebook
from snowpit.classes.sources import HandIn, packed
from snowpit.classes.spreadsheets.writing import as_csv, as_xlsx
from snowpit.competitions.models import Competition

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def gradebook_file(competition: Competition, kind: str) -> FileResponse:
    write, content_type = {"csv": (as_csv, "text/csv"), "xlsx": (as_xlsx, XLSX)}[kind]
    content = BytesIO(write(gradebook(competition).table()))
    name = f"{competition.slug}-gradebook.{kind}"
    return FileResponse(content, as_attachment=True, filename=name, content_type=content_type)


def sources_file(hand_ins: Iterable[HandIn], name: str) -> FileResponse:
    return FileResponse(
        packed(hand_ins), as_attachment=True, filename=f"{name}.zip", content_type="application/zip"
    )
