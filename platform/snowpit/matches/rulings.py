"""What organisers may do to results. A ruling is kept with its reason, and the ratings follow."""

from django.db import transaction

from snowpit.accounts.models import User
from snowpit.bots.models import Bot, Submission
from snowpit.bots.versions import judge, stand_down
from snowpit.errors import Refused
from snowpit.matches.models import Match, Ruling
from snowpit.matches.queue import cancel
from snowpit.ratings.counting import revise, uncount
from snowpit.ratings.models import Rating


def why_not_void(match: Match) -> str | None:
    if match.is_unplayed:
        return f"{match} has no result to void. Cancel it instead."
    if match.status != Match.Status.FINISHED:
        return f"{match} is {match.status}; only a finished match can be voided."
    if match.season and match.season.closed_at:
        return f"{match} belongs to a season that has closed, whose table is final."
    return None


@transaction.atomic
def void_match(match: Match, by: User, reason: str) -> None:
    if match.ladder:
        match.ladder.lock()
    match.refresh_from_db()
    if refusal := why_not_void(match):
        raise Refused(refusal)
    Ruling.objects.create(match=match, by=by, reason=_required(reason))
    if match.counted:
        uncount(match)
    Match.objects.filter(pk=match.pk).update(status=Match.Status.VOID, counted=False)


@transaction.atomic
def cancel_match(match: Match, by: User, reason: str) -> None:
    """Call it off, queued or running. An event plays another in its place; a comparison stops."""
    if match.ladder:
        match.ladder.lock()
    reason = _required(reason)
    cancelled = cancel(Match.objects.filter(pk=match.pk))
    match.refresh_from_db(fields=["status"])
    if not cancelled:
        raise Refused(f"{match} is {match.status} already, so there is nothing to cancel.")
    Ruling.objects.create(match=match, by=by, reason=reason)
    if match.purpose == Match.Purpose.TRIAL:
        judge(match.seats.get().submission, f"Its trial was cancelled: {reason}")


@transaction.atomic
def disqualify(bot: Bot, by: User, reason: str) -> None:
    """No version of it plays again, and no result against it counts this season."""
    bot.ladder.lock()
    bot.refresh_from_db(fields=["disqualified"])
    if bot.owner.is_house or bot.disqualified:
        raise Refused(f"{bot} is {'disqualified already' if bot.disqualified else 'a house bot'}.")
    Ruling.objects.create(bot=bot, by=by, reason=_required(reason))
    Bot.objects.filter(pk=bot.pk).update(disqualified=True)

    # The same files under another of the owner's names share the rating, and so its fate.
    digests = bot.submissions.exclude(digest="").values("digest")
    own = Submission.objects.filter(bot__owner=bot.owner, bot__ladder=bot.ladder)
    for submission in own.filter(digest__in=digests, status__in=["active", "pending", "retired"]):
        stand_down(submission, Submission.Status.SUSPENDED, f"Disqualified: {reason.strip()}")
    # A tournament's runner takes the entrant out, and gives the table to the others.
    unplayed = Match.objects.filter(seats__submission__bot=bot)
    cancel(unplayed.exclude(purpose=Match.Purpose.TOURNAMENT))
    for season in bot.ladder.seasons.filter(closed_at=None):
        ratings = Rating.objects.filter(season=season, owner=bot.owner, digest__in=digests)
        ratings.update(disqualified=True)
        revise(season.pk)


def _required(reason: str) -> str:
    if not reason.strip():
        raise Refused("Give a reason. It is shown with the ruling.")
    return reason.strip()
