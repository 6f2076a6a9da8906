"""What a roster would do to a competition, and doing all of it or none."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from typing import Any

from django.db import IntegrityError, models, transaction

from snowpit.accounts.models import Owner, User
from snowpit.accounts.services import HOUSE, draft_user, store_users
from snowpit.classes.links import IssuedLink, draft_links, store_links
from snowpit.classes.models import SignInLink
from snowpit.classes.roster import Key, Student, agree, refuse_all
from snowpit.competitions.models import Competition, Membership
from snowpit.errors import Refused

LONGEST_USERNAME = 26
_DETAILS = ("name", "email", "student_id")


class Outcome(models.TextChoices):
    NEW = "new", "new account"
    EXISTING = "existing", "existing account"
    MEMBER = "member", "already a member"


@dataclass(frozen=True)
class Step:
    student: Student
    username: str
    outcome: Outcome
    kept_row: int | None = None
    """The membership whose account was deleted, which a new account takes over with its marks."""


def plan(competition: Competition, students: Sequence[Student]) -> list[Step]:
    person = (*_DETAILS, "user__username", "user__email")
    members = _People(competition.members.exclude(user=None).values_list(*person))
    removals = competition.removals.filter(user__is_active=True)
    removed = _People(
        removals.exclude(user__memberships__competition=competition).values_list(*person)
    )
    deleted = competition.members.filter(user=None)
    departed = _People(deleted.values_list(*_DETAILS, "former_username", "email"))
    kept_rows, accounts = dict(deleted.values_list("former_username", "pk")), _Accounts(competition)
    steps, problems = [], []
    rows: dict[str, int] = {}
    for student in students:
        known = members.fitting(student)
        if len(known) > 1:
            problems.append(
                f"Row {student.row}: it fits the members {' and '.join(sorted(known))}."
            )
            continue
        if known:
            step = Step(student, known.pop(), Outcome.MEMBER)
        elif username := accounts.existing(student):
            step = Step(student, username, Outcome.EXISTING)
        elif len(earlier := removed.fitting(student)) == 1:
            step = Step(student, earlier.pop(), Outcome.EXISTING)
        else:
            was = departed.fitting(student)
            kept_row = kept_rows.pop(was.pop(), None) if len(was) == 1 else None
            step = Step(student, accounts.reserve(student), Outcome.NEW, kept_row)
        if (row := rows.setdefault(step.username, student.row)) != student.row:
            problems.append(f"Row {student.row}: it fits {step.username}, and so does row {row}.")
        steps.append(step)
    refuse_all(problems)
    return steps


def fingerprint(steps: Sequence[Step]) -> str:
    """A hash of the plan, to tell whether it has changed since the preview."""
    return sha256(repr([(step.username, step.outcome) for step in steps]).encode()).hexdigest()


def enrol(
    competition: Competition, students: Sequence[Student], previewed: str | None = None
) -> list[IssuedLink]:
    """Make the students members, and give each new account a sign-in link."""
    changed = Refused("The site's accounts have changed since the preview. Preview the file again.")
    steps = plan(competition, students)
    if previewed not in (None, fingerprint(steps)):
        raise changed
    new = [step for step in steps if step.outcome == Outcome.NEW]
    # With no email, or whoever wrote the roster could later have its password reset.
    users = [draft_user(step.username) for step in new]
    newcomers = [
        Membership(pk=step.kept_row, competition=competition, user=user, **_details(step))
        for user, step in zip(users, new, strict=True)
    ]
    links = draft_links(newcomers)
    try:
        with transaction.atomic():
            competition.lock()
            if plan(competition, students) != steps:
                raise changed
            store_users(users)
            Membership.objects.bulk_create(
                newcomers, update_conflicts=True, unique_fields=["id"], update_fields=["user"]
            )
            store_links(links)
            _admit_known(competition, [step for step in steps if step.outcome != Outcome.NEW])
    except IntegrityError:
        raise changed from None
    return links


def _admit_known(competition: Competition, steps: Sequence[Step]) -> None:
    """Those who have accounts. A detail that the roster leaves blank stays as it was."""
    users = User.objects.filter(username__in=[step.username for step in steps])
    ids = dict(users.values_list("username", "pk"))
    known = {row["user"]: row for row in competition.members.values("user", *_DETAILS)}
    rows = []
    for step in steps:
        before = known.get(ids[step.username])
        after = {**(before or {}), **_details(step)}
        if after != before:
            after.pop("user", None)
            rows.append(Membership(competition=competition, user_id=ids[step.username], **after))
    Membership.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["competition", "user"], update_fields=_DETAILS
    )


def _details(step: Step) -> dict[str, str]:
    return {name: value for name in _DETAILS if (value := getattr(step.student, name))}


class _People:
    """Those who are or were in a competition, to be recognised on a roster."""

    def __init__(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self._by_key: dict[Key, Student] = {}
        for name, email, student_id, username, own_email in rows:
            listed = Student("", email, student_id, username)
            keys = listed.identifiers()
            if not (email or student_id):
                # They joined by code, or came from a roster that gave little more than names.
                keys += Student(name, own_email).particulars().items()
            self._by_key |= dict.fromkeys(keys, listed)

    def fitting(self, student: Student) -> set[str]:
        """By ID or email, or else by a name, if nothing says that this is somebody else."""
        found = {
            key[0]: self._by_key[key]
            for key in student.particulars().items()
            if key in self._by_key
        }
        if certain := {found[name].username for name in found.keys() & {"email", "student_id"}}:
            return certain
        likely = found.get("username") or found.get("name")
        return (
            {likely.username} if likely and agree(replace(likely, username=""), student) else set()
        )


class _Accounts:
    """The site's names, read once."""

    def __init__(self, competition: Competition) -> None:
        others = User.objects.filter(is_active=True).exclude(memberships__competition=competition)
        # An account whose link is unused is as good as another organiser's.
        claimed = others.exclude(pk__in=SignInLink.objects.values("member__user"))
        self._claimed = {
            name.casefold(): (name, email.casefold())
            for name, email in claimed.values_list("username", "email")
        }
        self._taken = {HOUSE, *map(str.casefold, Owner.objects.values_list("name", flat=True))}
        self._untried: dict[str, Iterator[str]] = {}

    def existing(self, student: Student) -> str | None:
        """The account with this student's username. Emails are unverified, so they find nobody."""
        name, email = self._claimed.get(student.username.casefold(), (None, ""))
        return None if email and student.email and email != student.email else name

    def reserve(self, student: Student) -> str:
        sources = (student.username, student.email, student.name, student.student_id)
        stem = next(filter(None, map(_as_username, sources)), "student")
        # Namesakes go on from where the last one stopped.
        names = self._untried.setdefault(stem, _usernames(stem))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name


def _usernames(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}{number}" for number in count(2))


def _as_username(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.partition("@")[0].casefold().replace(" ", "."))
    plain = unicodedata.normalize("NFKC", re.sub(r"[^\w.-]", "", letters))
    return plain[:LONGEST_USERNAME].strip(".-")
