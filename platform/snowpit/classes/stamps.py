"""What a student's own progress rests on: see `pages.live`."""

from functools import partial
from typing import Any

from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.accounts.selectors import own_owners
from snowpit.bots.models import Submission
from snowpit.classes.models import Extension, Mark, Milestone, Series
from snowpit.classes.waits import wait_for_tests
from snowpit.competitions.models import Membership
from snowpit.competitions.selectors import visible_competitions
from snowpit.matches.notices import recent_notice
from snowpit.matches.waits import Wait
from snowpit.pages.prepared import has_passed, prepared


def milestones_basis(reader: Reader, slug: str) -> object:
    if not (found := _student(reader, slug)):
        return None
    [(member, competition)] = found
    marks = _marks(member)
    notices = [
        recent_notice(["test", test], partial(_wait, test))
        for _, test, finished, *_ in marks
        if test and not finished
    ]
    uploads = [_uploads(reader, competition), _series(reader, competition)]
    return [_milestones(competition), _extensions(member), marks, uploads, notices]


def _wait(test: int) -> Wait | None:
    series = Series.objects.select_related("milestone__ladder").filter(pk=test).first()
    return wait_for_tests(series.milestone, up_to=series) if series else None


@prepared
def _student(reader: Reader, slug: str) -> QuerySet[Any, Any]:
    competition = visible_competitions(reader).filter(slug=slug)
    students = Membership.objects.filter(competition__in=competition, role=Membership.Role.MEMBER)
    return students.filter(user=reader.pk or 0).values_list("pk", "competition")


@prepared
def _milestones(competition: int) -> QuerySet[Any, Any]:
    fields = [field.attname for field in Milestone._meta.concrete_fields]
    names = ("ladder__title", "ladder__slug", "reference__bot__name")
    milestones = Milestone.objects.filter(ladder__competition=competition)
    return milestones.values_list(*fields, *names, has_passed("deadline"))


@prepared
def _extensions(member: int) -> QuerySet[Any, Any]:
    own = Extension.objects.filter(member=member).order_by("pk")
    return own.values_list("milestone", "deadline", has_passed("deadline"))


@prepared
def _marks(member: int) -> QuerySet[Any, Any]:
    test = ("finished", "games", "faults", "score", "submission__bot__disqualified")
    own = Mark.objects.filter(member=member).order_by("pk")
    return own.values_list("milestone", "test", *(f"test__{name}" for name in test))


@prepared
def _uploads(reader: Reader, competition: int) -> QuerySet[Any, Any]:
    own = _own_uploads(reader, competition).order_by("pk")
    return own.values_list("pk", "status", "passed", "bot__name", "bot__disqualified")


@prepared
def _series(reader: Reader, competition: int) -> QuerySet[Any, Any]:
    own = Series.objects.filter(submission__in=_own_uploads(reader, competition))
    return own.order_by("pk").values_list("pk", "games", "faults", "score")


def _own_uploads(reader: Reader, competition: int) -> QuerySet[Submission]:
    return Submission.objects.filter(
        bot__owner__in=own_owners(reader), bot__ladder__competition=competition
    )
