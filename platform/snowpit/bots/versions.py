"""Which version of a bot plays."""

from django.db import transaction
from django.urls import reverse

from snowpit.bots.models import Bot, Submission
from snowpit.bots.ownership import check_one_side
from snowpit.errors import Refused
from snowpit.matches.models import Match
from snowpit.matches.queue import cancel
from snowpit.notices.services import tell_owners
from snowpit.ratings.entries import enter, withdraw

Status = Submission.Status


@transaction.atomic
def judge(submission: Submission, reason: str | None) -> None:
    """Take a trial's verdict. A version that passes takes over, unless a later one already has."""
    submission.bot.ladder.lock()
    submission.refresh_from_db()
    if submission.status != Status.PENDING:
        return
    submission.stage, submission.passed = Submission.Stage.DONE, reason is None
    submission.status = Status.RETIRED if submission.passed else Status.REJECTED
    # PostgreSQL cannot store a NUL, and a bot's output may hold one.
    submission.reason = (reason or "").replace("\0", "\N{REPLACEMENT CHARACTER}")
    submission.save()
    later = submission.bot.submissions.filter(version__gt=submission.version, passed=True)
    if submission.passed and not later.exists():
        activate(submission)


@transaction.atomic
def activate(submission: Submission) -> None:
    """Make this the version that plays. It resumes whatever rating it had this season."""
    bot = submission.bot
    bot.ladder.lock()
    bot.refresh_from_db(fields=["disqualified"])
    submission.refresh_from_db(fields=["status", "passed"])
    check_playable(submission)
    if submission.status == Status.SUSPENDED:
        raise Refused(f"{submission} is suspended. Mend it, and upload it as a new version.")
    if submission.status == Status.ACTIVE:
        return
    for previous in bot.submissions.filter(status=Status.ACTIVE):
        stand_down(previous, Status.RETIRED)
    submission.status = Status.ACTIVE
    submission.save(update_fields=["status"])
    for season in bot.ladder.seasons.filter(closed_at=None):
        enter(submission, season)


@transaction.atomic
def bring_back(submission: Submission) -> None:
    """Activate an older version, at its owner's wish."""
    submission.bot.ladder.lock()
    check_one_side(submission.bot.owner, submission.bot.ladder)
    activate(submission)


def check_playable(submission: Submission) -> None:
    if submission.bot.disqualified:
        raise Refused(f"{submission.bot} has been disqualified, so no version of it can play.")
    if not submission.passed:
        raise Refused(f"{submission} has not passed a trial, so it cannot play.")


@transaction.atomic
def retire(bot: Bot, version: int | None = None) -> None:
    """Take the bot off its ladder. Its results stay, and any passed version can come back.

    Given the `version` that its owner saw playing, it is refused if another has taken over.
    """
    bot.ladder.lock()
    if version and (other := bot.submissions.exclude(version=version).filter(status=Status.ACTIVE)):
        raise Refused(f"{other[0]} has taken over from v{version}, so nothing was retired.")
    for submission in bot.submissions.filter(status__in=[Status.ACTIVE, Status.PENDING]):
        stand_down(submission, Status.RETIRED)


def stand_down(submission: Submission, status: Submission.Status, reason: str = "") -> None:
    """The caller holds the ladder's lock."""
    submission.status, submission.stage, submission.reason = status, Submission.Stage.DONE, reason
    submission.save(update_fields=["status", "stage", "reason"])
    withdraw(submission)
    if status == Status.SUSPENDED and not submission.is_house:
        bot, text = (
            submission.bot,
            f"{submission} is suspended on {submission.bot.ladder}. {reason}",
        )
        page = reverse("submission", args=[submission.pk])
        tell_owners(
            [bot.owner_id], bot.ladder.competition_id, f"suspended/{submission.pk}", text, page
        )
    own = Match.objects.filter(
        purpose__in=[Match.Purpose.TRIAL, Match.Purpose.LADDER], seats__submission=submission
    )
    cancel(own.exclude(status=Match.Status.RUNNING))
