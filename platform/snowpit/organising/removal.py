"""Taking someone out of a competition."""

from django.db import transaction
from django.forms import model_to_dict

from snowpit.accounts.models import User
from snowpit.bots.models import Bot
from snowpit.bots.versions import retire
from snowpit.classes.links import is_unclaimed
from snowpit.competitions.models import Competition, Membership
from snowpit.competitions.services import keep_an_organiser
from snowpit.tournaments.entering import take_out_the_absent
from snowpit.tournaments.models import Tournament


@transaction.atomic
def remove_member(member: Membership) -> str:
    """Remove them with their marks, and say what that did. Their bots' results stay."""
    competition, user, name = member.competition, member.user, str(member)
    competition.lock()
    keep_an_organiser(member)
    for ladder in competition.ladders.all():
        ladder.lock()
    never_used = is_unclaimed(member) and not Bot.objects.filter(owner__person=user).exists()
    details = model_to_dict(member, ["name", "student_id", "email"])
    member.delete()
    if user is None:
        return f"The row and the marks of {name} are deleted."
    if never_used:
        # Nobody could ever sign in to it, and it would keep the name from a later roster.
        user.delete()
        user.owner.delete()
        return f"{name} is no longer a member. Their account was never used, and is deleted."
    competition.removals.update_or_create(user=user, defaults=details)
    _retire_bots(competition, user)
    own = Tournament.objects.filter(ladder__competition=competition)
    left = take_out_the_absent(own, "It is no longer in the competition.")
    tournaments = "".join(f" {entrant} has left {entrant.tournament}." for entrant in left)
    return f"{name} is no longer a member, and their marks are deleted.{tournaments}"


def _retire_bots(competition: Competition, user: User) -> None:
    """Their own, and a team's if none of its members is left in the competition."""
    theirs = Bot.objects.filter(ladder__competition=competition, owner__members=user)
    unattended = theirs.exclude(owner__members__memberships__competition=competition)
    for bot in unattended.select_related("ladder"):
        retire(bot)
