"""Taking someone out of a competition."""

from django.db import transaction

from snowpit.bots.models import Bot
from snowpit.bots.versions import retire
from snowpit.competitions.models import Membership
from snowpit.competitions.services import keep_an_organiser


@transaction.atomic
def remove_member(member: Membership) -> None:
    """Remove them and retire their bots, and a team's if no member is left. Results stay."""
    competition = member.competition
    competition.lock()
    keep_an_organiser(member)
    for ladder in competition.ladders.all():
        ladder.lock()
    member.delete()
    theirs = Bot.objects.filter(ladder__competition=competition, owner__members=member.user)
    unattended = theirs.exclude(owner__members__memberships__competition=competition)
    for bot in unattended.select_related("ladder"):
        retire(bot)
