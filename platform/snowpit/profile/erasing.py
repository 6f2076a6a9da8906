"""Erasing the source of an owner whose account has gone."""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from snowpit.accounts.models import Owner
from snowpit.bots.models import Submission
from snowpit.bots.workspace import erase
from snowpit.classes.models import Milestone, Series
from snowpit.classes.progress import State, class_progress
from snowpit.classes.scoring import discard
from snowpit.ladders.models import Ladder


def finish_erasing() -> None:
    """The scheduler's chore, for the uploads that had to wait for a test."""
    for owner in Owner.objects.filter(is_being_erased=True):
        erase_sources(owner)


@transaction.atomic
def erase_sources(owner: Owner) -> None:
    """All but those that are owed a test. A mark rests on the facts at its deadline."""
    for ladder in Ladder.objects.filter(pk__in=owner.bots.values("ladder")).order_by("pk"):
        ladder.lock()
    unmarked = Series.objects.filter(submission__bot__owner=owner, marks=None)
    discard(unmarked.filter(Q(final=False) | Q(finished=False)))
    owed = _owed_a_test(owner)
    own = Submission.objects.filter(bot__owner=owner).exclude(pk__in=owed)
    archives = set(own.exclude(archive="").values_list("archive", flat=True))
    own.update(archive="", size=0, build_size=0, unpacked_size=0, filename="")
    own.filter(status=Submission.Status.REJECTED).update(reason="")
    Owner.objects.filter(pk=owner.pk).update(is_being_erased=bool(owed))
    # Someone else's identical upload is the same stored file.
    shared = Submission.objects.filter(archive__in=archives)
    for archive in archives - set(shared.values_list("archive", flat=True)):
        transaction.on_commit(partial(erase, archive), robust=True)


def _owed_a_test(owner: Owner) -> set[int]:
    past = Milestone.objects.filter(
        ladder__in=owner.bots.values("ladder"), deadline__lte=timezone.now()
    )
    return {
        student.submission.pk
        for milestone in past
        for student in class_progress(milestone)
        if student.state == State.TESTING
        and student.submission
        and student.submission.bot.owner_id == owner.pk
    }
