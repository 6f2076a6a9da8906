"""Deleting an account. Its results stay, with no name on them, since others' ratings need them."""

from functools import partial

from django.db import transaction

from snowpit.accounts.models import Owner, User
from snowpit.bots.models import Submission
from snowpit.bots.versions import retire
from snowpit.bots.workspace import erase
from snowpit.errors import Refused
from snowpit.teams.selectors import own_teams
from snowpit.teams.services import leave


@transaction.atomic
def delete_account(user: User) -> None:
    administrators = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not administrators.exclude(pk=user.pk).exists():
        raise Refused("You are the site's only administrator. Make another one first.")
    for team in own_teams(user):
        leave(team, user)
    owner = user.owner
    # Ladders are locked in one order, so that two deletions cannot deadlock.
    for bot in owner.bots.select_related("ladder").order_by("ladder_id"):
        retire(bot)
    _erase_sources(owner)
    user.delete()
    # No account can take this name, since theirs hold no spaces.
    Owner.objects.filter(pk=owner.pk).update(name=f"former member {owner.pk}")


def _erase_sources(owner: Owner) -> None:
    own = Submission.objects.filter(bot__owner=owner)
    archives = set(own.exclude(archive="").values_list("archive", flat=True))
    own.update(archive="", size=0, filename="")
    own.filter(status=Submission.Status.REJECTED).update(reason="")
    # Someone else's identical upload is the same stored file.
    shared = Submission.objects.filter(archive__in=archives)
    for archive in archives - set(shared.values_list("archive", flat=True)):
        transaction.on_commit(partial(erase, archive), robust=True)
