"""From an uploaded file to a submission that waits for its trial."""

import logging
from hashlib import file_digest
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.db.models import Max

from arena.house import PREFIX
from arena.intake import IntakeLimits, digest, pack, take_in
from arena.languages import with_choice
from arena.source import Rejected, Source
from snowpit import disk, store
from snowpit.accounts.models import Owner
from snowpit.bots.cache import scratch_folder, size_on_disk
from snowpit.bots.models import Bot, Submission
from snowpit.bots.ownership import check_one_side
from snowpit.bots.quotas import uploads_this_hour, why_no_room
from snowpit.errors import Refused, TooMany, Unavailable
from snowpit.ladders.models import Ladder
from snowpit.matches.queue import queue_trial
from snowpit.names import clean_name
from snowpit.operations.selectors import offered_languages, why_no_uploads
from snowpit.ratings.models import Rating

log = logging.getLogger(__name__)


def submit(owner: Owner, ladder: Ladder, name: str, upload: "File[Any]") -> Submission:
    """The next version of the bot of that name.

    A file that intake turns down still becomes a version, a rejected one, so that its author finds
    every verdict in one place.
    """
    name = _bot_name(name)
    # Checked now to spare the work of intake, and again under the lock to be sure.
    _check_allowed(owner, ladder, name)
    submission = receive(owner, ladder, upload)
    with transaction.atomic():
        ladder.lock()
        _check_allowed(owner, ladder, name)
        bot = bot_named(owner, ladder, name) or owner.bots.create(ladder=ladder, name=name)
        submission.bot = bot
        submission.version = 1 + bot.submissions.aggregate(last=Max("version", default=0))["last"]
        submission.save()
        if submission.status == Submission.Status.PENDING:
            queue_trial(submission)
    return submission


def receive(
    owner: Owner, ladder: Ladder, upload: "File[Any]", practice_key: str = ""
) -> Submission:
    """An unsaved submission with no bot yet: pending with its source stored, or else rejected."""
    if disk.full_disk():
        raise Unavailable(disk.REFUSAL)
    filename = _printable(Path(upload.name or "bot").name)[-255:]
    submission = Submission(filename=filename, practice_key=practice_key)
    try:
        _take_in(upload, submission, owner, ladder)
    except (OSError, store.StoreError):
        log.exception("An upload could not be stored")
        raise Unavailable(
            "The site cannot store files just now, through no fault of your bot. Try again soon."
        ) from None
    except Rejected as rejection:
        submission.status, submission.stage = Submission.Status.REJECTED, Submission.Stage.DONE
        submission.reason = str(rejection).replace("\0", "")
    return submission


def intake_limits() -> IntakeLimits:
    return IntakeLimits(
        settings.UPLOAD_PACKED_MB, settings.UPLOAD_UNPACKED_MB, settings.UPLOAD_FILES
    )


def _take_in(upload: "File[Any]", submission: Submission, owner: Owner, ladder: Ladder) -> None:
    with scratch_folder() as scratch:
        with (scratch / "upload").open("wb") as received:
            received.writelines(upload.chunks())
        source = take_in(
            scratch / "upload",
            scratch / "bot",
            filename=submission.filename,
            limits=intake_limits(),
        )
        _check_offered(source)
        submission.language, submission.entry = source.language, source.entry
        submission.digest = digest(source)
        barred = Rating.objects.filter(season__ladder=ladder, owner=owner, disqualified=True)
        if barred.filter(digest=submission.digest).exists():
            raise Refused("These are the files of a bot that has been disqualified.")
        with (scratch / "packed").open("w+b") as packed:
            pack(source.folder, packed)
            packed.seek(0)
            submission.archive = file_digest(packed, "sha256").hexdigest()
            submission.size = packed.tell()
            submission.unpacked_size = size_on_disk(source.folder)
            _check_room(owner, submission)
            store.put(submission.source_file, packed)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _bot_name(name: str) -> str:
    name = clean_name(name, of="bot")
    if name.lower().startswith(PREFIX):
        raise Refused(f"Names that begin with {PREFIX!r} are kept for the house bots.")
    return name


def bot_named(owner: Owner, ladder: Ladder, name: str) -> Bot | None:
    # In Python, since SQLite knows the case of ASCII letters only.
    bots = owner.bots.filter(ladder=ladder)
    return next((bot for bot in bots if bot.name.casefold() == name.casefold()), None)


def _check_allowed(owner: Owner, ladder: Ladder, name: str) -> None:
    if not ladder.is_open:
        raise Refused(f"{ladder} is closed, and takes no uploads. Choose an open ladder.")
    if problem := why_no_uploads():
        raise Refused(f"This site has no working sandbox, so it takes no uploads. {problem}")
    check_one_side(owner, ladder)
    bot = bot_named(owner, ladder, name)
    if bot and bot.disqualified:
        raise Refused(f"{bot} has been disqualified, and takes no new versions.")

    if uploads_this_hour(owner) >= settings.UPLOADS_PER_HOUR:
        raise TooMany(f"The limit is {settings.UPLOADS_PER_HOUR} uploads an hour. Try again later.")
    own = Submission.objects.filter(bot__owner=owner, bot__ladder=ladder)
    playing = own.filter(status__in=["active", "pending"])
    if playing.exclude(bot=bot).values("bot").distinct().count() >= settings.BOTS_PER_LADDER:
        raise Refused(
            f"The limit is {settings.BOTS_PER_LADDER} bots on a ladder. Retire one, or upload this "
            "under the name of one, as its next version."
        )


def _check_offered(source: Source) -> None:
    offered, language = offered_languages(), source.language
    if offered and language not in offered:
        titles = ", ".join(details["title"] for details in offered.values())
        reason = f"This site does not run {language} bots. It offers {titles}."
        raise Rejected(with_choice(reason, language, source.entry))


def _check_room(owner: Owner, submission: Submission) -> None:
    if problem := why_no_room(owner, max(submission.size, submission.unpacked_size)):
        raise Refused(problem)
