"""Deleting an account. Its results stay, with no name on them, since others' ratings need them."""

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F, Q

from snowpit.accounts.models import Owner, User
from snowpit.accounts.selectors import own_teams
from snowpit.bots.versions import retire
from snowpit.classes.models import SignInLink
from snowpit.classes.runner import being_marked
from snowpit.comparisons.models import Comparison
from snowpit.comparisons.services import stop
from snowpit.competitions.services import keep_rows_of
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder
from snowpit.matches.models import Match
from snowpit.matches.queue import cancel
from snowpit.operations.models import Flag
from snowpit.profile.erasing import erase_sources
from snowpit.teams.services import leave
from snowpit.tournaments.entering import take_out_the_absent
from snowpit.tournaments.models import Tournament
from snowpit.workbench.pruning import erase_work_of


@transaction.atomic
def delete_account(user: User) -> bool:
    """A team with no other member goes with it. Gives whether some source must wait for a test."""
    _check_may_go(user)
    for comparison in user.comparisons.filter(status=Comparison.Status.RUNNING):
        stop(comparison)
    owners = [user.owner, *teams_that_go_with(user)]
    for team in own_teams(user):
        leave(team, user)
    was_in = Q(bots__owner=user.owner_id) | Q(bots__owner__spells__person=user.owner_id)
    ladders = list(Ladder.objects.filter(was_in).distinct().order_by("pk"))
    # In one order, so that two deletions cannot deadlock.
    for ladder in ladders:
        ladder.lock()
    for owner in owners:
        _stop_playing(owner)
        erase_work_of(owner)
    SignInLink.objects.filter(member__user=user).delete()
    keep_rows_of(user)
    _erase_name(user, owners)
    user.delete()
    take_out_the_absent(Tournament.objects.filter(ladder__in=ladders), "Its account was deleted.")
    for owner in owners:
        erase_sources(owner)
    return Owner.objects.filter(pk__in=[each.pk for each in owners], is_being_erased=True).exists()


def teams_that_go_with(user: User) -> list[Owner]:
    """Those of which they are the last member, or were when it ended."""
    teams = Owner.objects.filter(spells__person=user.owner_id).distinct().order_by("pk")
    last_first = F("left_at").desc(nulls_first=True)
    return [
        team
        for team in teams
        if not team.members.exclude(pk=user.pk).exists()
        and team.spells.order_by(last_first)[0].person_id == user.owner_id
    ]


def _check_may_go(user: User) -> None:
    administrators = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not administrators.exclude(pk=user.pk).exists():
        raise Refused("You are the site's only administrator. Make another one first.")
    if milestone := being_marked().filter(reference__bot__owner=user.owner_id).first():
        raise Refused(
            f"{milestone.reference} is the bot to beat in {milestone}. Wait until every student "
            "has a mark, or give that milestone another bot."
        )


def _stop_playing(owner: Owner) -> None:
    """With the source erased their matches could only fail. Events see to their own."""
    for bot in owner.bots.select_related("ladder"):
        retire(bot)
    cancel(Match.objects.filter(seats__submission__bot__owner=owner, event=""))
    Comparison.objects.filter(new__bot__owner=owner).delete()


def _erase_name(user: User, owners: list[Owner]) -> None:
    AccessAttempt.objects.filter(username__iexact=user.username).delete()
    kind = ContentType.objects.get_for_model(User)
    LogEntry.objects.filter(content_type=kind, object_id=str(user.pk)).delete()
    for owner in owners:
        Flag.objects.filter(key__regex=rf"^lopsided/\d+/(\d+/)?{owner.pk}(/|$)").delete()
        # No account can take this name, since theirs hold no spaces.
        name = f"former {'member' if owner == user.owner else 'team'} {owner.pk}"
        while Owner.objects.filter(name__iexact=name).exclude(pk=owner.pk).exists():
            name += "'"
        Owner.objects.filter(pk=owner.pk).update(name=name)
