"""Where each student stands with each milestone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db import models
from django.db.models import Q
from django.utils import timezone

from snowpit.bots.models import Submission
from snowpit.classes.models import Extension, HandedIn, Mark, Milestone, Series
from snowpit.classes.uploads import StudentUploads
from snowpit.competitions.models import Membership
from snowpit.competitions.selectors import students_of


class State(models.TextChoices):
    OPEN = "open"
    TESTING = "testing"
    PASSED = "passed"
    NOT_PASSED = "not passed"
    NO_BOT = "no bot"
    DISQUALIFIED = "disqualified"


@dataclass(frozen=True)
class Progress:
    """One student at one milestone."""

    milestone: Milestone
    member: Membership
    deadline: datetime
    mark: Mark | None
    submission: Submission | None
    """The one that was tested, or would be."""
    series: Series | None
    """Its test, or before the deadline its estimate."""
    awaits_trial: bool = False
    """A later upload came in time, and may yet take its place."""
    disqualified: bool = False

    @property
    def extended(self) -> bool:
        return self.deadline > self.milestone.deadline

    @property
    def is_marked(self) -> bool:
        return self.state not in (State.OPEN, State.TESTING)

    @property
    def state(self) -> State:
        if self.mark is None:
            return State.OPEN if timezone.now() < self.deadline else State.TESTING
        if self.disqualified:
            return State.DISQUALIFIED
        if self.series is None:
            return State.NO_BOT
        if not self.series.finished:
            return State.TESTING
        return State.PASSED if self.series.percent >= self.milestone.target else State.NOT_PASSED


def progress(
    milestones: Sequence[Milestone], members: Iterable[Membership]
) -> list[list[Progress]]:
    """A row for each member and a column for each milestone, in a fixed number of queries."""
    members = list(members)
    facts = _Facts(milestones, members)
    return [[facts.progress(milestone, member) for milestone in milestones] for member in members]


def class_progress(milestone: Milestone) -> list[Progress]:
    return [row[0] for row in progress([milestone], students_of(milestone.competition))]


class _Facts:
    def __init__(self, milestones: Sequence[Milestone], members: Sequence[Membership]) -> None:
        theirs = {"milestone__in": milestones, "member__in": members}
        extensions = Extension.objects.filter(**theirs)
        self._extended = {(each.milestone_id, each.member_id): each.deadline for each in extensions}
        handed_in = HandedIn.objects.filter(**theirs).order_by("pk")
        self._handed_in = {
            (each.milestone_id, each.member_id): each.submission
            for each in handed_in.select_related("submission__bot")
        }
        marks = Mark.objects.filter(**theirs)
        self._marks = {
            (mark.milestone_id, mark.member_id): mark
            for mark in marks.select_related("test__submission__bot", "disqualified__bot")
        }
        uploads = Submission.objects.filter(
            Q(passed=True) | Q(status=Submission.Status.PENDING) | Q(bot__disqualified=True),
            bot__ladder__in={milestone.ladder_id for milestone in milestones},
        )
        self._uploads = StudentUploads(uploads.exclude(digest=""), members)
        series = Series.objects.filter(
            milestone__in=milestones, submission__bot__owner__in=self._uploads.owners
        )
        self._estimates = {(s.milestone_id, s.submission_id): s for s in series.filter(final=False)}
        erased = series.filter(final=True, submission__archive="")
        self._tested = set(
            erased.values_list("milestone", "submission__bot__owner", "submission__digest")
        )

    def progress(self, milestone: Milestone, member: Membership) -> Progress:
        key = milestone.pk, member.pk
        deadline = max(milestone.deadline, self._extended.get(key, milestone.deadline))
        student = partial(Progress, milestone, member, deadline)
        if mark := self._marks.get(key):
            upload = mark.test.submission if mark.test else mark.disqualified
            barred = bool(mark.disqualified or (upload and upload.bot.disqualified))
            return student(mark, upload, mark.test, disqualified=barred)

        on_time = self._uploads.of(member, milestone.ladder_id, milestone.deadline, deadline)
        if (given := self._handed_in.get(key)) and self._uploads.may_count(given):
            on_time = sorted({given, *on_time}, key=lambda upload: -upload.pk)
        barred_ones = list(filter(self._uploads.is_disqualified, on_time))
        usable = [u for u in on_time if u not in barred_ones and self._can_test(milestone, u)]
        awaits_trial = bool(usable) and not usable[0].passed
        if last := next((upload for upload in usable if upload.passed), None):
            return student(None, last, self._estimates.get((milestone.pk, last.pk)), awaits_trial)
        return student(None, next(iter(barred_ones), None), None, awaits_trial, bool(barred_ones))

    def _can_test(self, milestone: Milestone, upload: Submission) -> bool:
        """Files that have been erased keep any result that they had."""
        files = milestone.pk, upload.bot.owner_id, upload.digest
        return bool(upload.archive) or files in self._tested
