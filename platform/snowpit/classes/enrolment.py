"""What a roster would do to a competition, and doing all of it or none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from django.db import IntegrityError, models, transaction

from snowpit.accounts.identities import addresses_of, identities
from snowpit.accounts.models import User
from snowpit.accounts.services import draft_user, store_users
from snowpit.accounts.usernames import FreeNames
from snowpit.classes.links import IssuedLink, draft_links, store_links
from snowpit.classes.models import SignInLink
from snowpit.classes.roster import refuse_all
from snowpit.classes.students import Key, Student, agree
from snowpit.competitions.models import Competition, Membership
from snowpit.errors import Refused

_PERSON = ("name", "email", "student_id")
_DETAILS = (*_PERSON, "login", "canvas_id", "section")
_CERTAIN = ("email", "student_id", "canvas_id")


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
    person = (*_PERSON, "user__username", "user__email")
    everyone = competition.members.values_list(
        *person, "login", "canvas_id", "former_username", "pk", named=True
    )
    present = [row for row in everyone if row.user__username]
    deleted = [row for row in everyone if not row.user__username]
    members = _People(row[:-2] for row in present)
    removals = competition.removals.filter(user__is_active=True)
    removed = _People(
        removals.exclude(user__memberships__competition=competition).values_list(*person)
    )
    departed = _People(
        (row.name, row.email, row.student_id, row.former_username, row.email) for row in deleted
    )
    kept_rows = {row.former_username: row.pk for row in deleted}
    in_already, accounts = {row.user__username for row in present}, _Accounts(competition)
    steps, problems, names = [], [], FreeNames()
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
        elif username := accounts.verified(student) or accounts.named(student):
            outcome = Outcome.MEMBER if username in in_already else Outcome.EXISTING
            step = Step(student, username, outcome)
        elif len(earlier := removed.fitting(student)) == 1:
            step = Step(student, earlier.pop(), Outcome.EXISTING)
        else:
            was = departed.fitting(student)
            kept_row = kept_rows.pop(was.pop(), None) if len(was) == 1 else None
            name = names.reserve(student.username, student.email, student.name, student.student_id)
            step = Step(student, name, Outcome.NEW, kept_row)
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
                newcomers,
                update_conflicts=True,
                unique_fields=["id"],
                update_fields=["user", "login"],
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
    members = competition.members.filter(user__in=users)
    known = {row["user"]: row for row in members.values("user", *_DETAILS)}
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
    given = vars(step.student) | {"login": step.student.username}
    return {name: given[name] for name in _DETAILS if given[name]}


class _People:
    """Those who are or were in a competition, to be recognised on a roster."""

    def __init__(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self._by_key = defaultdict[Key, list[Student]](list)
        for name, email, student_id, username, own_email, *more in rows:
            login, canvas_id = more or ("", "")
            listed = Student("", email, student_id, username, canvas_id)
            keys = {*listed.identifiers(), *Student(username=login).identifiers()}
            if not (email or student_id):
                # They joined by code, or came from a roster that gave little more than names.
                keys |= Student(name, own_email).particulars().items()
            for key in keys:
                self._by_key[key].append(listed)

    def fitting(self, student: Student) -> set[str]:
        """By ID or email, or else by a name, if nothing says that this is somebody else."""
        found = {name: self._by_key[name, value] for name, value in student.particulars().items()}
        if certain := [each for name in _CERTAIN for each in found.get(name, ())]:
            return {each.username for each in certain}
        likely = found.get("username") or found.get("name") or []
        return {each.username for each in likely if agree(replace(each, username=""), student)}


class _Accounts:
    """The site's accounts, read once."""

    def __init__(self, competition: Competition) -> None:
        others = User.objects.filter(is_active=True).exclude(memberships__competition=competition)
        # An account whose link is unused is as good as another organiser's.
        claimed = others.exclude(pk__in=SignInLink.objects.values("member__user"))
        self._claimed = {
            name.casefold(): (name, email.casefold())
            for name, email in claimed.values_list("username", "email")
        }
        verified = identities().filter(user__is_active=True).exclude(email="").order_by("pk")
        self._verified = dict(verified.values_list("email", "user__username"))

    def verified(self, student: Student) -> str | None:
        """The account that has signed in under this student's address, by single sign-on."""
        addresses = addresses_of(student.email, student.username)
        return next(filter(None, map(self._verified.get, addresses)), None)

    def named(self, student: Student) -> str | None:
        """The account with this student's username. An email that it only claims finds nobody."""
        name, email = self._claimed.get(student.username.casefold(), (None, ""))
        listed = {student.email, *addresses_of(student.email, student.username)} - {""}
        return None if email and listed and email not in listed else name
