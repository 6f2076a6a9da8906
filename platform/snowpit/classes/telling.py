"""Tells students that a deadline is near, and that their mark is out."""

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from snowpit.classes.milestones import in_words
from snowpit.classes.models import Mark, Milestone
from snowpit.classes.progress import class_progress
from snowpit.notices.services import NEAR, tell

MARKS_AT_A_TIME = 200


def remind_of_milestones() -> None:
    soon = (now := timezone.now()), now + NEAR
    near = Milestone.objects.filter(Q(deadline__range=soon) | Q(extensions__deadline__range=soon))
    for milestone in near.distinct().select_related("ladder__competition"):
        students = [each for each in class_progress(milestone) if now < each.deadline <= soon[1]]
        for deadline in {each.deadline for each in students}:
            tell(
                filter(
                    None, (each.member.user_id for each in students if each.deadline == deadline)
                ),
                f"milestone/{milestone.pk}/{deadline.timestamp()}",
                f"{milestone.competition}: {milestone} is due at {in_words(deadline)}.",
                _page(milestone),
            )


def tell_of_marks() -> None:
    """The mark itself stays on the site, since mail is read by more people than its owner."""
    settled = Q(test=None) | Q(test__finished=True) | Q(test__submission__bot__disqualified=True)
    untold = Mark.objects.filter(settled, told=False)
    for mark in untold.select_related("member", "milestone__ladder__competition")[:MARKS_AT_A_TIME]:
        with transaction.atomic():
            if untold.filter(pk=mark.pk).update(told=True) and mark.member.user_id:
                milestone, key = mark.milestone, f"mark/{mark.pk}/{timezone.now().timestamp()}"
                text = f"{milestone.competition}: your mark for {milestone} is out."
                tell([mark.member.user_id], key, text, _page(milestone))


def _page(milestone: Milestone) -> str:
    return reverse("milestones", args=[milestone.competition.slug])
