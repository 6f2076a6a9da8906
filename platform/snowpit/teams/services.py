"""Every member of a team may do all that it can, and nobody is in one without having agreed."""

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from snowpit.accounts.limits import HOUR, spend
from snowpit.accounts.models import Owner, User
from snowpit.accounts.selectors import account_named, own_teams, user_named
from snowpit.accounts.services import HOUSE
from snowpit.bots.ownership import check_one_side, playing_bots
from snowpit.bots.versions import retire
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder
from snowpit.names import clean_name
from snowpit.teams.models import TeamInvitation

MOST_TEAMS = 5
TEAMS_PER_HOUR = 10
INVITATIONS_PER_HOUR = 60


def create_team(founder: User, name: str) -> Owner:
    name = clean_name(name, of="team")
    taken = Refused(f"The name {name!r} is taken. Choose another.")
    if name.lower() == HOUSE or user_named(name):
        raise taken
    _check_room_for_a_team(founder)
    spend(f"team {founder.pk}", TEAMS_PER_HOUR, HOUR, "new teams")
    try:
        with transaction.atomic():
            team = Owner.objects.create(kind=Owner.Kind.TEAM, name=name)
            _join(team, founder)
    except IntegrityError:
        raise taken from None
    return team


@transaction.atomic
def invite(team: Owner, name: str) -> TeamInvitation:
    spend(f"invite {team.pk}", INVITATIONS_PER_HOUR, HOUR, "a team's invitations")
    user = account_named(name)
    _lock(team)
    if team.members.contains(user):
        raise Refused(f"{user} is in {team} already.")
    if team.members.count() + team.invitations.exclude(user=user).count() >= settings.TEAM_SIZE:
        raise Refused(f"A team has at most {settings.TEAM_SIZE} members, those invited included.")
    return team.invitations.get_or_create(user=user)[0]


@transaction.atomic
def accept(invitation: TeamInvitation) -> None:
    team, user = invitation.team, invitation.user
    _lock(team)
    if not team.invitations.filter(pk=invitation.pk).delete()[0]:
        raise Refused("That invitation has been withdrawn.")
    _check_room_for_a_team(user)
    _join(team, user)
    for ladder in Ladder.objects.filter(pk__in=playing_bots().filter(owner=team).values("ladder")):
        ladder.lock()
        check_one_side(team, ladder)


@transaction.atomic
def leave(team: Owner, user: User, *, even_if_last: bool = True) -> bool:
    """Leave a team. Its bots retire when its last member goes. Gives whether that was so."""
    _lock(team)
    is_last = not team.members.exclude(pk=user.pk).exists()
    if is_last and not even_if_last:
        raise Refused(f"You are now the last member of {team}. Read what leaving would do.")
    team.members.remove(user)
    team.spells.filter(person=user.owner_id, left_at=None).update(left_at=timezone.now())
    if is_last:
        team.invitations.all().delete()
        for bot in team.bots.select_related("ladder").order_by("ladder_id"):
            retire(bot)
    return is_last


def _join(team: Owner, user: User) -> None:
    team.members.add(user)
    team.spells.create(person_id=user.owner_id, joined_at=timezone.now())


def _check_room_for_a_team(user: User) -> None:
    if own_teams(user).count() >= MOST_TEAMS:
        raise Refused(f"The limit is {MOST_TEAMS} teams a person. Leave one first.")


def _lock(team: Owner) -> None:
    team.refresh_from_db(from_queryset=Owner.objects.select_for_update(no_key=True))
