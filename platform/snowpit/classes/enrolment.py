"""What a roster would do to a competition, and doing all of it or none."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count

from django.db import IntegrityError, models, transaction

from snowpit.accounts.models import Owner, User
from snowpit.accounts.services import HOUSE, create_user
from snowpit.classes.links import IssuedLink, issue_link
from snowpit.classes.models import SignInLink
from snowpit.classes.roster import Key, Student, agree, refuse_all
from snowpit.competitions.models import Competition, Membership
from snowpit.errors import Refused

LONGEST_USERNAME = 26


class Outcome(models.TextChoices):
    NEW = "new", "new account"
    EXISTING = "existing", "existing account"
    MEMBER = "member", "already a member"


@dataclass(frozen=True)
class Step:
    student: Student
    username: str
    outcome: Outcome


def plan(competition: Competition, students: Sequence[Student]) -> list[Step]:
    members, accounts = _Members(competition), _Accounts(competition)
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
        else:
            step = Step(student, accounts.reserve(student), Outcome.NEW)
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
    try:
        with transaction.atomic():
            competition.lock()
            steps = plan(competition, students)
            if previewed not in (None, fingerprint(steps)):
                raise changed
            members = [(_admit(competition, step), step.outcome) for step in steps]
            return [issue_link(member) for member, outcome in members if outcome == Outcome.NEW]
    except IntegrityError:
        raise changed from None


def _admit(competition: Competition, step: Step) -> Membership:
    if step.outcome == Outcome.NEW:
        # With no email, or whoever wrote the roster could later have its password reset.
        user = create_user(step.username, None)
    else:
        user = User.objects.get(username=step.username)
    given = {name: getattr(step.student, name) for name in ("name", "email", "student_id")}
    details = {name: value for name, value in given.items() if value}
    return competition.members.update_or_create(user=user, defaults=details)[0]


class _Members:
    """A competition's members, to be recognised on a roster."""

    def __init__(self, competition: Competition) -> None:
        self._by_key: dict[Key, Student] = {}
        for member in competition.members.exclude(user=None).select_related("user"):
            assert member.user
            listed = Student("", member.email, member.student_id, member.user.username)
            keys = listed.identifiers()
            if not (member.email or member.student_id):
                # They joined by code, or came from a roster that gave little more than names.
                keys += Student(member.name, member.user.email).particulars().items()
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

    def existing(self, student: Student) -> str | None:
        """The account with this student's username. Emails are unverified, so they find nobody."""
        name, email = self._claimed.get(student.username.casefold(), (None, ""))
        return None if email and student.email and email != student.email else name

    def reserve(self, student: Student) -> str:
        name = next(name for name in _usernames(student) if name not in self._taken)
        self._taken.add(name)
        return name


def _usernames(student: Student) -> Iterator[str]:
    sources = (student.username, student.email, student.name, student.student_id)
    stem = next(filter(None, map(_as_username, sources)), "student")
    yield stem
    yield from (f"{stem}{number}" for number in count(2))


def _as_username(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.partition("@")[0].casefold().replace(" ", "."))
    plain = unicodedata.normalize("NFKC", re.sub(r"[^\w.-]", "", letters))
    return plain[:LONGEST_USERNAME].strip(".-")
