from django.db.models import Q, QuerySet

from snowpit.accounts.models import Owner, Reader
from snowpit.accounts.selectors import own_teams
from snowpit.teams.models import TeamInvitation


def own_teams_in_full(reader: Reader) -> QuerySet[Owner]:
    """With their members and invitations, ready to be listed."""
    return own_teams(reader).prefetch_related("members", "invitations__user")


def received_invitations(reader: Reader) -> QuerySet[TeamInvitation]:
    return TeamInvitation.objects.filter(user=reader.pk or 0).select_related("team", "user")


def visible_invitations(reader: Reader) -> QuerySet[TeamInvitation]:
    """Those to the reader and those from their teams. Either side may call one off."""
    sides = Q(user=reader.pk or 0) | Q(team__in=own_teams(reader))
    return TeamInvitation.objects.filter(sides).select_related("team", "user")
