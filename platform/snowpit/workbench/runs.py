"""From some files to a practice match in the queue."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from snowpit import store
from snowpit.accounts.limits import HOUR, spend
from snowpit.accounts.models import User
from snowpit.bots.models import Bot, Submission
from snowpit.bots.uploads import receive
from snowpit.errors import Refused, TooOften
from snowpit.ladders.models import Ladder
from snowpit.matches import queue
from snowpit.matches.models import Match, Ruling, Seat
from snowpit.matches.order import Priority
from snowpit.matches.quotas import CHALLENGE_DEALS, check_may_challenge, check_time_left
from snowpit.operations.broker import wake_workers
from snowpit.operations.selectors import why_no_uploads
from snowpit.workbench.deals import Deals
from snowpit.workbench.models import Draft, Run
from snowpit.workbench.opponents import find_opponents, is_someone_elses
from snowpit.workbench.pruning import make_room

MOST_WAITING = 3
# No bot of theirs can have this name, since `clean_name` makes every space a plain one.
PRACTICE_BOT = "my\N{NO-BREAK SPACE}draft"
_FAILED_BUILD_STANDS = timedelta(minutes=5)


def start_run(
    by: User,
    ladder: Ladder,
    upload: "File[Any]",
    opponents: Sequence[str],
    deals: Deals,
    draft: Draft | None = None,
) -> Run:
    """It takes the place of the same person's unfinished run of that `draft`."""
    others = find_opponents(by, ladder, opponents)
    is_sparring = any(is_someone_elses(by, each) for each in others)
    if is_sparring and deals.games > (most := CHALLENGE_DEALS * ladder.players):
        raise Refused(
            f"Against someone else's bot a run is at most {most} games, as a challenge is."
        )
    if draft:
        stop_runs(by, draft, "A newer run took its place.")
    # Checked now to spare the work of intake, and again under the lock to be sure.
    _check_allowed(by, ladder, is_sparring)
    spend(f"run {by.pk}", settings.RUNS_PER_HOUR, HOUR, "practice runs")
    make_room(by)
    program = receive(by.owner, ladder, upload, practice_key=secrets.token_hex(16))
    try:
        with transaction.atomic():
            ladder.lock()
            by.lock()
            _check_allowed(by, ladder, is_sparring)
            _save_program(program, by, ladder)
            playable = program.status != Submission.Status.REJECTED
            match = _queue(by, program, others, deals, is_sparring) if playable else None
            return by.runs.create(
                ladder=ladder, draft=draft, program=program, match=match, repeats=deals.repeats
            )
    except Exception:
        store.delete(program.source_file)
        raise


def stop_runs(by: User, draft: Draft, reason: str) -> None:
    for match in _unfinished(by).filter(pk__in=draft.runs.values("match")).only("pk"):
        with transaction.atomic():
            if queue.cancel(Match.objects.filter(pk=match.pk)):
                Ruling.objects.create(match=match, by=by, reason=reason)


def _unfinished(user: User) -> QuerySet[Match]:
    statuses = [Match.Status.QUEUED, Match.Status.RUNNING]
    return Match.objects.filter(
        purpose=Match.Purpose.PRACTICE, sponsor=user.owner_id, status__in=statuses
    )


def _check_allowed(user: User, ladder: Ladder, is_sparring: bool) -> None:
    if not ladder.is_open:
        raise Refused(f"{ladder} is closed, and plays no practice runs.")
    if problem := why_no_uploads():
        raise Refused(f"This site has no working sandbox, so it can run no bot. {problem}")
    if _unfinished(user).count() >= MOST_WAITING:
        raise TooOften(
            f"You have {MOST_WAITING} runs waiting, which is the limit. Try again in a few "
            "seconds, when one has finished, or cancel its match.",
            wait=5,
        )
    check_time_left(user, Match.Purpose.PRACTICE)
    if is_sparring:
        check_may_challenge(user)


def _save_program(program: Submission, by: User, ladder: Ladder) -> None:
    program.bot, _ = Bot.with_practice.get_or_create(
        owner=by.owner, ladder=ladder, name=PRACTICE_BOT, is_practice=True
    )
    earlier = Submission.with_practice.filter(bot=program.bot)
    program.version = 1 + earlier.aggregate(last=Max("version", default=0))["last"]
    program.stage = Submission.Stage.DONE
    if program.status == Submission.Status.PENDING:
        program.status = Submission.Status.RETIRED  # it waits for no trial
        if failed := _failed_build(by, program):
            program.status, program.reason = Submission.Status.REJECTED, failed.program.reason
    program.save()


def _failed_build(by: User, program: Submission) -> Run | None:
    """Of the same files, just now. After a while they get another try, in case we were at fault."""
    lately = by.runs.filter(created_at__gt=timezone.now() - _FAILED_BUILD_STANDS)
    failed = lately.filter(program__status=Submission.Status.REJECTED).exclude(match=None)
    return failed.filter(program__archive=program.archive).first()


def _queue(
    by: User, program: Submission, others: list[Submission], deals: Deals, is_sparring: bool
) -> Match:
    ladder = program.bot.ladder
    table = [*others[: deals.entrant], program, *others[deals.entrant :]]
    transaction.on_commit(wake_workers)
    return queue.queue_match(
        ladder,
        Match.Purpose.PRACTICE,
        [Seat(submission=each) for each in table],
        seed=deals.seed,
        deals=deals.deals,
        skipped=deals.skipped,
        most_games=deals.games,
        priority=Priority.SHORT_RUN if deals.games <= ladder.players else Priority.LONG_RUN,
        sponsor=by.owner,
        asked_by=by,
        is_sparring=is_sparring,
        # Out of the limit that all other replays share: `pruning` holds it to its author's own.
        keep=True,
    )
