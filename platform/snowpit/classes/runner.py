"""The scheduler's part in a milestone: estimates before its deadline, and one test at it.

What is due follows from the rows and their times alone, so a late scheduler tests the same uploads.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Self

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from arena.match import MOST_DEALS
from snowpit.bots.models import Submission
from snowpit.classes.house import keep_one_house
from snowpit.classes.models import Mark, Milestone, Series
from snowpit.classes.progress import Progress, progress
from snowpit.classes.scoring import score
from snowpit.competitions.models import Membership
from snowpit.competitions.selectors import students_of
from snowpit.matches.models import Match
from snowpit.series import ANNULLED, SeriesRunner

ESTIMATE_GAMES = 100
STUDENTS_A_STEP = 50
"""A step holds the ladder's lock, and on SQLite that of the whole database."""
_STILL_TO_PLAY = Q(finished=False, submission__bot__disqualified=False)


class MilestoneRunner(SeriesRunner):
    purpose = Match.Purpose.MILESTONE

    def __init__(self, milestone: Milestone) -> None:
        super().__init__(milestone, milestone.ladder)
        self.milestone = milestone
        self._students_due: list[Membership] = []
        self._stand_in = ""

    @classmethod
    def live(cls) -> Iterator[Self]:
        if not Milestone.objects.exists():
            return iter(())  # an idle site is spared the building of the query below
        own = Series.objects.filter(milestone=OuterRef("pk"))
        unsettled = Exists(own.filter(_STILL_TO_PLAY | _has_annulled_matches()))
        live = Milestone.objects.filter(_has_unmarked_students() | unsettled)
        return map(cls, live.select_related("ladder__competition"))

    def is_due(self) -> bool:
        milestone = self.milestone
        unmarked = students_of(milestone.competition).exclude(marks__milestone=milestone)
        self._students_due = [each.member for each in _due(milestone, unmarked)]
        return (
            bool(self._students_due)
            or self._with_new_results().exists()
            or milestone.series.filter(_has_annulled_matches()).exists()
            or (self._short_of_matches().exists() and self.room() > 0)
        )

    def is_playing(self) -> bool:
        # Its matches are long, so the few that are queued last until the next step.
        return len(self._students_due) > STUDENTS_A_STEP

    def matches(self) -> QuerySet[Match]:
        return Match.objects.filter(pk__in=self.milestone.series.values("matches"))

    def refresh(self) -> bool:
        current = Milestone.objects.filter(pk=self.milestone.pk).first()
        self.milestone, self._stand_in = current or self.milestone, ""
        return current is not None

    def forget(self, annulled: list[Match]) -> None:
        for series in self.milestone.series.filter(matches__in=annulled).distinct():
            series.matches.remove(*annulled)
            series.marks.update(told=False)
            score(series)

    def take_results(self) -> None:
        self._settle_house()
        for series in self._with_new_results():
            score(series)

    def queue_more(self) -> None:
        self._take_in_students()
        self._settle_house()
        for series, deals in islice(self._wanted(), max(0, self.room())):
            series.matches.add(self._queue_deals(series, deals))

    def _settle_house(self) -> None:
        """Once a step, and only with games to play: an upgrade alone changes no finished mark."""
        if not self._stand_in and self.milestone.series.filter(_STILL_TO_PLAY).exists():
            self._stand_in = keep_one_house(self.milestone)

    def _take_in_students(self) -> None:
        """Make their marks or begin their estimates, having looked again under the lock."""
        milestone, batch = self.milestone, self._students_due[:STUDENTS_A_STEP]
        students = students_of(milestone.competition).filter(pk__in=[each.pk for each in batch])
        for due in _due(milestone, students):
            upload, final = due.submission, _is_over(due)
            barred = upload if due.disqualified else None
            series = _series(milestone, upload, final=final) if upload and not barred else None
            if final:
                milestone.marks.create(member=due.member, test=series, disqualified=barred)

    def _wanted(self) -> Iterator[tuple[Series, int]]:
        """The deals of each match that has yet to be queued, tests before estimates."""
        for series in self._short_of_matches().order_by("-final", "pk")[: max(0, self.room())]:
            missing = series.deals - sum(series.matches.values_list("deals", flat=True))
            for dealt in range(0, missing, MOST_DEALS):
                yield series, min(MOST_DEALS, missing - dealt)

    def _with_new_results(self) -> QuerySet[Series]:
        unfinished = self.milestone.series.filter(finished=False)
        return unfinished.alias(played=Sum("matches__games")).filter(played__gt=F("games"))

    def _short_of_matches(self) -> QuerySet[Series]:
        wanting = self.milestone.series.filter(_STILL_TO_PLAY)
        return wanting.alias(dealt=Sum("matches__deals", default=0)).filter(dealt__lt=F("deals"))

    def _queue_deals(self, series: Series, deals: int) -> Match:
        ladder, reference = self.ladder, self.milestone.reference
        return self.queue(
            [series.submission, *[reference] * (ladder.players - 1)],
            deals=deals,
            sponsor_id=series.submission.bot.owner_id,
            keep=series.final,
            stand_in=self._stand_in,
        )


def being_marked() -> QuerySet[Milestone]:
    """Those that still have games to play."""
    unfinished = Series.objects.filter(_STILL_TO_PLAY, milestone=OuterRef("pk"))
    ahead = Q(deadline__gt=timezone.now())
    return Milestone.objects.filter(ahead | Q(_has_unmarked_students()) | Q(Exists(unfinished)))


def _has_unmarked_students() -> Exists:
    marked = Mark.objects.filter(member=OuterRef("pk"), milestone=OuterRef(OuterRef("pk")))
    students = Membership.objects.filter(
        competition=OuterRef("ladder__competition"), role=Membership.Role.MEMBER
    )
    return Exists(students.filter(~Exists(marked)))


def _has_annulled_matches() -> Q:
    annulled = Match.objects.filter(status__in=ANNULLED, purpose=Match.Purpose.MILESTONE)
    return Q(pk__in=Series.matches.through.objects.filter(match__in=annulled).values("series"))


def _due(milestone: Milestone, students: Iterable[Membership]) -> list[Progress]:
    """The students due a mark or an estimate. An owner gets one estimate at a time."""
    estimating = milestone.series.filter(_STILL_TO_PLAY, final=False)
    busy = set(estimating.values_list("submission__bot__owner", flat=True))

    def is_due(student: Progress) -> bool:
        if _is_over(student):
            return not student.awaits_trial
        upload = None if student.disqualified else student.submission
        return upload is not None and not student.series and upload.bot.owner_id not in busy

    return [each for [each] in progress([milestone], students) if not each.mark and is_due(each)]


def _is_over(student: Progress) -> bool:
    return student.deadline < timezone.now()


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
