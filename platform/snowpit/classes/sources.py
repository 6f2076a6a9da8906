"""Students' source: uploads that are the same, and one folder each for a plagiarism checker."""

import shutil
from collections.abc import Iterable
from io import BytesIO
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.text import slugify

from snowpit import store
from snowpit.bots.models import HOUSE_LANGUAGE, Submission
from snowpit.classes.models import Milestone
from snowpit.classes.progress import class_progress
from snowpit.classes.spreadsheets.writing import as_csv, timestamp
from snowpit.classes.uploads import StudentUploads
from snowpit.competitions.models import Competition, Membership
from snowpit.competitions.selectors import students_of
from snowpit.ladders.models import Ladder

HandIn = tuple[Membership, Submission | None]


def identical_uploads(competition: Competition) -> list[list[Submission]]:
    """Groups of the same files from different owners: each owner's first, the earliest first."""
    uploads = _uploads().filter(bot__ladder__competition=competition).exclude(digest="")
    owners = uploads.values("digest").annotate(owners=Count("bot__owner", distinct=True))
    shared = uploads.filter(digest__in=owners.filter(owners__gt=1).values("digest"))
    groups = []
    for _, same in groupby(shared.order_by("digest", "-pk"), lambda upload: upload.digest):
        firsts = {upload.bot.owner_id: upload for upload in same}
        groups.append(sorted(firsts.values(), key=lambda upload: upload.pk))
    return sorted(groups, key=lambda group: -group[-1].pk)


def final_hand_ins(ladder: Ladder) -> list[HandIn]:
    """Each student's last upload that passed its trial, or with none their last of all.

    A team that they have left counts up to then. One that they joined after the close does not.
    """
    assert ladder.competition
    students = list(students_of(ladder.competition))
    uploads = StudentUploads(_uploads().filter(bot__ladder=ladder).exclude(archive=""), students)
    since, until = ladder.competition.created_at, ladder.season.closed_at or timezone.now()

    def last(member: Membership) -> Submission | None:
        own = uploads.of(member, ladder.pk, since, until)
        return max(own, key=lambda upload: (upload.passed, upload.pk), default=None)

    return [(member, last(member)) for member in students]


def milestone_hand_ins(milestone: Milestone) -> list[HandIn]:
    return [(each.member, each.submission) for each in class_progress(milestone)]


def packed(hand_ins: Iterable[HandIn]) -> IO[bytes]:
    """A zip with a folder for each upload, which a team shares, and an index of the students."""
    file = TemporaryFile()  # noqa: SIM115  The response closes it.
    folders: dict[int, str] = {}
    index = [["Name", "Student ID", "Username", "Folder", "Bot", "Uploaded", "Digest"]]
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for member, upload in hand_ins:
            row = [str(member), member.student_id, member.username]
            if upload and upload.archive:
                if upload.pk not in folders:
                    name = slugify(member.username.replace(".", "-"))
                    folders[upload.pk] = f"{name or 'student'}_{upload.pk}"
                    _copy(upload, archive, folders[upload.pk])
                when = timestamp(upload.created_at)
                row += [folders[upload.pk], str(upload), when, upload.digest]
            index.append(row)
        archive.writestr("index.csv", as_csv(index))
    file.seek(0)
    return file


def _uploads() -> QuerySet[Submission]:
    return Submission.objects.exclude(language=HOUSE_LANGUAGE).select_related("bot__owner")


def _copy(upload: Submission, archive: ZipFile, folder: str) -> None:
    with ZipFile(BytesIO(store.get(upload.source_file))) as source:
        for part in source.infolist():
            with (
                source.open(part) as original,
                archive.open(f"{folder}/{part.filename}", "w") as copy,
            ):
                shutil.copyfileobj(original, copy)
