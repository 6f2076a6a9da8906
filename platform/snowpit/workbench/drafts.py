"""Starting, saving and submitting a draft. Nothing here overwrites what its sender has not seen."""

import json

from django.db import transaction

from snowpit.accounts.models import Owner, User
from snowpit.bots import uploads
from snowpit.bots.models import Submission
from snowpit.bots.ownership import playing_bots
from snowpit.bots.quotas import why_no_room
from snowpit.errors import Conflict, Refused
from snowpit.ladders.models import Ladder
from snowpit.names import LONGEST_NAME
from snowpit.workbench.files import (
    as_upload,
    contents_of,
    languages_to_write_in,
    size_of,
    starter_files,
)
from snowpit.workbench.models import Draft, Files

MOST_DRAFTS = 50


class Overtaken(Conflict):
    """The bot has a version that the draft knows nothing of."""

    def __init__(self, newest: Submission) -> None:
        super().__init__(
            f"{newest} is that bot's newest version, and this draft did not begin from it. "
            "Submitting would replace it on the ladder, though you could go back to it."
        )
        self.newest = newest


def start_from_starter(user: User, ladder: Ladder, language: str) -> Draft:
    if language not in (offered := languages_to_write_in()):
        raise Refused(
            f"This site does not run that language. It offers {', '.join(offered.values())}."
        )
    owner = usual_owner(user, ladder)
    name = _unused_name(owner, ladder, f"{user.username[: LONGEST_NAME - 8]}-bot")
    draft = Draft(owner=owner, ladder=ladder, name=name, language=language)
    return _create(draft, starter_files(ladder.game_rules, language), user)


def start_from_version(user: User, version: Submission) -> Draft:
    """Or go back to a draft of that version which nobody has changed."""
    bot = version.bot
    alike = Draft.objects.filter(owner=bot.owner, source=version, follows=version, revision=1)
    if untouched := alike.first():
        return untouched
    texts, kept = contents_of(version)
    if not texts:
        raise Refused(f"{version} has no file that the editor can open.")
    draft = Draft(owner=bot.owner, ladder=bot.ladder, name=bot.name, language=version.language)
    draft.source, draft.follows, draft.kept = version, version, kept
    return _create(draft, texts, user)


def start_from_files(user: User, ladder: Ladder, files: Files, like: Draft | None) -> Draft:
    """For a tab that could not save: a copy of `like`, or with that gone, a draft of one's own."""
    if like is None:
        name = _unused_name(user.owner, ladder, "rescued")
        return _create(Draft(owner=user.owner, ladder=ladder, name=name), files, user)
    shared = ("owner", "ladder", "name", "language", "source", "kept", "follows")
    return _create(Draft(**{name: getattr(like, name) for name in shared}), files, user)


def usual_owner(user: User, ladder: Ladder) -> Owner:
    """The team for which they play on this ladder, or else themselves."""
    playing = playing_bots().filter(ladder=ladder, owner__members=user).first()
    return playing.owner if playing else user.owner


@transaction.atomic
def save(draft: Draft, files: Files, by: User, *, revision: int, tab: str) -> None:
    """`revision` is the last that the tab has seen. Its own later ones are no conflict."""
    size = size_of(files)
    locked = Draft.objects.select_for_update().filter(pk=draft.pk)
    if not locked.values_list("pk"):
        raise Refused("This draft has been deleted.")
    draft.refresh_from_db()
    if files == draft.files:
        return
    if revision != draft.revision and not (tab and tab == draft.saved_in):
        raise Conflict("This draft has been changed elsewhere.")
    if size > draft.size:
        _check_room(draft.owner, size - draft.size)
    draft.content, draft.size, draft.revision = json.dumps(files), size, draft.revision + 1
    draft.saved_by, draft.saved_in = by, tab
    draft.save()


def submit(draft: Draft, owner: Owner, name: str, *, revision: int, over: int | None) -> Submission:
    """`over` is a version that the author has agreed to replace."""
    if revision != draft.revision:
        raise Refused("This draft has just been changed elsewhere. Look at it, then submit again.")
    bot = uploads.bot_named(owner, draft.ladder, " ".join(name.split()))
    newest = bot.submissions.order_by("-version").first() if bot else None
    if newest and newest.pk == draft.follows_id and draft.submitted_revision == revision:
        if newest.status in (Submission.Status.PENDING, Submission.Status.ACTIVE):
            return newest  # the same press, sent twice
    elif bot and (rival := _overtaking(draft, bot.pk)) and rival.pk != over:
        raise Overtaken(rival)
    submission = uploads.submit(owner, draft.ladder, name, as_upload(draft, draft.files))
    Draft.objects.filter(pk=draft.pk).update(
        follows=submission, name=submission.bot.name, submitted_revision=revision
    )
    return submission


def newer_version(draft: Draft) -> Submission | None:
    return _overtaking(draft, draft.follows.bot_id) if draft.follows else None


def _overtaking(draft: Draft, bot: int) -> Submission | None:
    versions = Submission.objects.filter(bot=bot).exclude(status=Submission.Status.REJECTED)
    if draft.follows and draft.follows.bot_id == bot:
        versions = versions.filter(version__gt=draft.follows.version)
    return versions.order_by("-version").first()


@transaction.atomic
def _create(draft: Draft, files: Files, by: User) -> Draft:
    draft.content, draft.size, draft.saved_by = json.dumps(files), size_of(files), by
    by.lock()
    if draft.owner.drafts.count() >= MOST_DRAFTS:
        raise Refused(f"The limit is {MOST_DRAFTS} drafts. Delete one that you have finished with.")
    _check_room(draft.owner, draft.size)
    draft.save()
    return draft


def _check_room(owner: Owner, more: int) -> None:
    if why_no_room(owner, more):
        raise Refused(
            f"The storage of {owner} is full. Delete a draft, or ask the site's staff for more."
        )


def _unused_name(owner: Owner, ladder: Ladder, wanted: str) -> str:
    rows = [*owner.bots.filter(ladder=ladder), *owner.drafts.filter(ladder=ladder).only("name")]
    taken = {str(row).casefold() for row in rows}
    names = [wanted, *(f"{wanted}-{number}" for number in range(2, len(taken) + 2))]
    return next(name for name in names if name.casefold() not in taken)
