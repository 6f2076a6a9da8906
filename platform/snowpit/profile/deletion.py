"""Deleting an account. Its results stay, with no name on them, since others' ratings need them."""

from functools import partial

from django.db import transaction

from snowpit.accounts.models import Owner, User
from snowpit.accounts.selectors import own_teams
from snowpit.bots.models import Submission
from snowpit.bots.versions import retire
from snowpit.bots.workspace import erase
from snowpit.classes.models import Series
from snowpit.classes.runner import being_marked
from snowpit.classes.scoring import discard
from snowpit.comparisons.models import Comparison
from snowpit.comparisons.services import stop
from snowpit.errors import Refused
from snowpit.matches.models import Match
from snowpit.matches.queue import cancel
from snowpit.teams.services import leave


@transaction.atomic
def delete_account(user: User) -> None:
    administrators = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not administrators.exclude(pk=user.pk).exists():
        raise Refused("You are the site's only administrator. Make another one first.")
    owner = user.owner
    if milestone := being_marked().filter(reference__bot__owner=owner).first():
        raise Refused(
            f"{milestone.reference} is the bot to beat in {milestone}. Wait until every student "
            "has a mark, or give that milestone another bot."
        )
    for comparison in user.comparisons.filter(status=Comparison.Status.RUNNING):
        stop(comparison)
    for team in own_teams(user):
        leave(team, user)
    # Ladders are locked in one order, so that two deletions cannot deadlock.
    for bot in owner.bots.select_related("ladder").order_by("ladder_id"):
        retire(bot)
    _call_off_matches(owner)
    _erase_sources(owner)
    user.delete()
    # No account can take this name, since theirs hold no spaces.
    Owner.objects.filter(pk=owner.pk).update(name=f"former member {owner.pk}")


def _call_off_matches(owner: Owner) -> None:
    """With the source erased they could only fail. A tournament replaces its own matches."""
    discard(Series.objects.filter(submission__bot__owner=owner))
    theirs = Match.objects.filter(seats__submission__bot__owner=owner)
    cancel(theirs.exclude(purpose=Match.Purpose.TOURNAMENT))


def _erase_sources(owner: Owner) -> None:
    own = Submission.objects.filter(bot__owner=owner)
    archives = set(own.exclude(archive="").values_list("archive", flat=True))
    own.update(archive="", size=0, filename="")
    own.filter(status=Submission.Status.REJECTED).update(reason="")
    # Someone else's identical upload is the same stored file.
    shared = Submission.objects.filter(archive__in=archives)
    for archive in archives - set(shared.values_list("archive", flat=True)):
        transaction.on_commit(partial(erase, archive), robust=True)
