"""The scheduler's chore: estimates before a deadline, and one test at it.

What is due follows from the rows and their times alone, and is done in one transaction under the
ladder's lock. So a second scheduler finds nothing left, and a late one tests the same uploads.
"""

import time

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from snowpit.bots.models import Submission
from snowpit.classes.models import Mark, Milestone, Series
from snowpit.classes.progress import Progress, class_progress
from snowpit.classes.series import bring_on
from snowpit.competitions.models import Membership
from snowpit.matches.models import Match

ESTIMATE_GAMES = 100


def run_milestones() -> float:
    if not Milestone.objects.exists():
        return 3.0  # an idle site is spared the building of the query below
    began = time.monotonic()
    unsettled = _unsettled().filter(milestone=OuterRef("pk"))
    live = Milestone.objects.filter(_has_unmarked_students() | Exists(unsettled))
    for milestone in live.select_related("ladder__competition"):
        # Looked at first with no lock, which would hold up the ladder's results.
        if _due(milestone) or _unsettled().filter(milestone=milestone).exists():
            advance(milestone)
    # However large the classes grow, this takes at most a tenth of a core.
    return max(3.0, 9 * (time.monotonic() - began))


@transaction.atomic
def advance(milestone: Milestone) -> None:
    milestone.ladder.lock()
    if (current := Milestone.objects.filter(pk=milestone.pk).first()) is None:
        return
    for progress in _due(current):
        if _is_over(progress):
            test = (
                _series(current, progress.submission, final=True) if progress.submission else None
            )
            current.marks.create(member=progress.member, test=test)
        elif progress.submission:
            _series(current, progress.submission, final=False)
    for series in _unsettled().filter(milestone=current):
        bring_on(series)


def being_marked() -> QuerySet[Milestone]:
    """Those that still have games to play."""
    unfinished = Series.objects.filter(milestone=OuterRef("pk"), finished=False)
    ahead = Q(deadline__gt=timezone.now())
    return Milestone.objects.filter(ahead | Q(_has_unmarked_students()) | Q(Exists(unfinished)))


def _has_unmarked_students() -> Exists:
    marked = Mark.objects.filter(member=OuterRef("pk"), milestone=OuterRef(OuterRef("pk")))
    students = Membership.objects.filter(
        competition=OuterRef("ladder__competition"), role=Membership.Role.MEMBER
    )
    return Exists(students.filter(~Exists(marked)))


def _unsettled() -> QuerySet[Series]:
    """Those that have no matches yet, or news of one."""
    unfinished = Series.objects.filter(finished=False).annotate(
        queued=Count("matches"), played=Sum("matches__games", default=0)
    )
    behind = unfinished.filter(Q(queued=0) | Q(played__gt=F("games")))
    voided = Series.matches.through.objects.filter(match__status=Match.Status.VOID)
    return Series.objects.filter(Q(pk__in=behind.values("pk")) | Q(pk__in=voided.values("series")))


def _due(milestone: Milestone) -> list[Progress]:
    """One estimate at a time for each owner, so that a burst of uploads floods no queue."""
    estimating = milestone.series.filter(final=False, finished=False)
    busy = set(estimating.values_list("submission__bot__owner", flat=True))

    def is_due(progress: Progress) -> bool:
        if _is_over(progress):
            return not progress.awaits_trial
        upload = progress.submission
        return upload is not None and not progress.series and upload.bot.owner_id not in busy

    return [each for each in class_progress(milestone) if each.mark is None and is_due(each)]


def _is_over(progress: Progress) -> bool:
    return progress.deadline < timezone.now()


def _series(milestone: Milestone, submission: Submission, *, final: bool) -> Series:
    """The same files get the same test, so that an extension alone is no second throw."""
    same = milestone.series.filter(
        final=True,
        submission__bot__owner=submission.bot.owner_id,
        submission__digest=submission.digest,
    )
    if final and (earlier := same.filter(submission__bot__disqualified=False).first()):
        return earlier
    games = milestone.games if final else min(milestone.games, ESTIMATE_GAMES)
    return milestone.series.get_or_create(
        submission=submission, final=final, defaults={"deals": milestone.deals_for(games)}
    )[0]
