"""Whose bot an upload is. A person has one owner a ladder, or could hold two seats of a table."""

from django.db.models import QuerySet

from snowpit.accounts.models import Owner, User
from snowpit.bots.models import Bot, Submission
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder


def playing_bots() -> QuerySet[Bot]:
    """Those in play, or on trial for it."""
    playing = Submission.objects.filter(status__in=["active", "pending"])
    return Bot.objects.filter(pk__in=playing.values("bot"))


def owner_for(user: User, ladder: Ladder, name: str) -> Owner:
    """Whose an upload is when it does not say: a team's, if it plays a bot of that name there."""
    theirs = playing_bots().filter(ladder=ladder, owner__members=user).select_related("owner")
    named = (bot.owner for bot in theirs if bot.name.casefold() == name.strip().casefold())
    return next(named, user.owner)


def check_one_side(owner: Owner, ladder: Ladder) -> None:
    others = playing_bots().filter(ladder=ladder).exclude(owner=owner)
    if clash := others.filter(owner__members__in=owner.members.all()).first():
        person = clash.owner.members.filter(pk__in=owner.members.all()).earliest("pk")
        raise Refused(
            f"{person} already has a bot on that ladder as {clash.owner}, and may play there for "
            f"one owner only. Retire the bots of {clash.owner} there first."
        )
