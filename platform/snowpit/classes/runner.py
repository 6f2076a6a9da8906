"""The scheduler's part in a milestone: estimates before its deadline, and one test at it.

What is due follows from the rows and their times alone, so a late scheduler tests the same uploads.
"""

from collections.abc import Iterator
from typing import Self

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from arena.house import find_house_bot
from arena.match import MOST_DEALS
from snowpit.bots.house import house_submission
from snowpit.bots.models import Submission
from snowpit.classes.models import Mark, Milestone, Series
from snowpit.classes.progress import Progress, class_progress
from snowpit.classes.scoring import score
from snowpit.competitions.models import Membership
from snowpit.matches.models import Match
from snowpit.series import ANNULLED, SeriesRunner

ESTIMATE_GAMES = 100


class MilestoneRunner(SeriesRunner):
    purpose = Match.Purpose.MILESTONE

    def __init__(self, milestone: Milestone) -> None:
        super().__init__(milestone, milestone.ladder)
        self.milestone = milestone

    @classmethod
    def live(cls) -> Iterator[Self]:
        if not Milestone.objects.exists():
            return iter(())  # an idle site is spared the building of the query below
        unsettled = _unsettled().filter(milestone=OuterRef("pk"))
        live = Milestone.objects.filter(_has_unmarked_students() | Exists(unsettled))
        return map(cls, live.select_related("ladder__competition"))

    def is_due(self) -> bool:
        return self._unsettled().exists() or bool(_due(self.milestone))

    def is_playing(self) -> bool:
        return False  # all its matches are queued at once, so no worker waits for the next step

    def matches(self) -> QuerySet[Match]:
        return Match.objects.filter(pk__in=self.milestone.series.values("matches"))

    def refresh(self) -> bool:
        current = Milestone.objects.filter(pk=self.milestone.pk).first()
        self.milestone = current or self.milestone
        return current is not None

    def forget(self, annulled: list[Match]) -> None:
        for series in self.milestone.series.filter(matches__in=annulled).distinct():
            series.matches.remove(*annulled)
            score(series)

    def take_results(self) -> None:
        for series in self._unsettled():
            score(series)

    def queue_more(self) -> None:
        milestone = self.milestone
        for progress in _due(milestone):
            upload, final = progress.submission, _is_over(progress)
            series = _series(milestone, upload, final=final) if upload else None
            if final:
                milestone.marks.create(member=progress.member, test=series)
        for series in _short_of_matches().filter(milestone=milestone):
            missing = series.deals - sum(series.matches.values_list("deals", flat=True))
            for dealt in range(0, missing, MOST_DEALS):
                series.matches.add(self._queue_deals(series, min(MOST_DEALS, missing - dealt)))

    def _unsettled(self) -> QuerySet[Series]:
        return _unsettled().filter(milestone=self.milestone)

    def _queue_deals(self, series: Series, deals: int) -> Match:
        ladder, reference = self.ladder, self.milestone.reference
        if reference.is_house:
            # Workers carry only this release's version of a house bot.
            bot = find_house_bot(ladder.game_rules, reference.bot.name)
            reference = house_submission(ladder, bot)
        return self.queue(
            [series.submission, *[reference] * (ladder.players - 1)],
            deals=deals,
            sponsor_id=series.submission.bot.owner_id,
            keep=series.final,
        )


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
    """Those that lack matches, or have news of one."""
    unfinished = Series.objects.filter(finished=False)
    behind = unfinished.alias(played=Sum("matches__games")).filter(played__gt=F("games"))
    annulled = Series.matches.through.objects.filter(match__status__in=ANNULLED)
    return Series.objects.filter(
        Q(pk__in=behind.values("pk"))
        | Q(pk__in=annulled.values("series"))
        | Q(pk__in=_short_of_matches().values("pk"))
    )


def _short_of_matches() -> QuerySet[Series]:
    unfinished = Series.objects.filter(finished=False)
    return unfinished.alias(dealt=Sum("matches__deals", default=0)).filter(dealt__lt=F("deals"))


def _due(milestone: Milestone) -> list[Progress]:
    """The students due a mark or an estimate. An owner gets one estimate at a time."""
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
    """Files that were already tested keep their result."""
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
