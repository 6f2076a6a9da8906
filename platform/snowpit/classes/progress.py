"""Where each student stands with each milestone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from snowpit.bots.models import Submission
from snowpit.classes.models import Extension, Mark, Milestone, Series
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
    awaits_trial: bool
    """A later upload came in time, and may yet take its place."""

    @property
    def extended(self) -> bool:
        return self.deadline > self.milestone.deadline

    @property
    def state(self) -> State:
        if self.mark is None:
            return State.OPEN if timezone.now() < self.deadline else State.TESTING
        if self.series is None:
            return State.NO_BOT
        if self.series.submission.bot.disqualified:
            return State.DISQUALIFIED
        if not self.series.finished:
            return State.TESTING
        return State.PASSED if self.series.percent >= self.milestone.target else State.NOT_PASSED


def progress(
    milestones: Sequence[Milestone], members: Iterable[Membership]
) -> list[list[Progress]]:
    """A row for each member and a column for each milestone, in a fixed number of queries."""
    members = list(members)
    theirs = {"milestone__in": milestones, "member__in": members}
    extended = {
        (e.milestone_id, e.member_id): e.deadline for e in Extension.objects.filter(**theirs)
    }
    made = Mark.objects.filter(**theirs).select_related("test__submission__bot")
    marks = {(mark.milestone_id, mark.member_id): mark for mark in made}
    uploads = _uploads(milestones, members)
    estimates = {
        (series.milestone_id, series.submission_id): series
        for series in Series.objects.filter(
            milestone__in=milestones,
            final=False,
            submission__bot__owner__members__in=[member.user_id for member in members],
        )
    }

    def one(milestone: Milestone, member: Membership) -> Progress:
        key = milestone.pk, member.pk
        deadline = max(milestone.deadline, extended.get(key, milestone.deadline))
        if mark := marks.get(key):
            tested = mark.test.submission if mark.test else None
            return Progress(milestone, member, deadline, mark, tested, mark.test, False)
        on_time = [
            u for u in uploads[milestone.ladder_id, member.user_id] if u.created_at <= deadline
        ]
        last = next((upload for upload in on_time if upload.passed), None)
        estimate = estimates.get((milestone.pk, last.pk)) if last else None
        awaits_trial = bool(on_time) and not on_time[0].passed
        return Progress(milestone, member, deadline, None, last, estimate, awaits_trial)

    return [[one(milestone, member) for milestone in milestones] for member in members]


def class_progress(milestone: Milestone) -> list[Progress]:
    return [row[0] for row in progress([milestone], students_of(milestone.competition))]


def _uploads(
    milestones: Sequence[Milestone], members: Sequence[Membership]
) -> dict[tuple[int, int], list[Submission]]:
    """By ladder and user, newest first: theirs and their teams' that have passed, or may."""
    usable = Submission.objects.filter(
        Q(passed=True) | Q(status=Submission.Status.PENDING),
        bot__ladder__in={milestone.ladder_id for milestone in milestones},
        bot__disqualified=False,
    ).exclude(archive="")
    by_person = usable.annotate(person=F("bot__owner__members")).filter(
        person__in=[member.user_id for member in members]
    )
    found: dict[tuple[int, int], list[Submission]] = defaultdict(list)
    for upload in by_person.select_related("bot").order_by("-pk"):
        found[upload.bot.ladder_id, upload.person].append(upload)
    return found
