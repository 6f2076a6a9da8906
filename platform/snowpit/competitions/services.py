"""Founding a competition, and who belongs to it."""

from django.db import transaction
from django.utils import timezone

from snowpit.accounts.limits import HOUR, spend
from snowpit.accounts.models import User, clean_code, new_code
from snowpit.competitions.models import Competition, Membership
from snowpit.errors import Refused

Role = Membership.Role

CODES_PER_HOUR = 30


@transaction.atomic
def found(competition: Competition, organiser: User) -> Competition:
    competition.code = new_code()
    competition.save()
    competition.members.create(user=organiser, role=Role.ORGANISER)
    return competition


def set_joining(competition: Competition, *, by_code: bool) -> None:
    """Make a new joining code, or leave none. The old one stops working."""
    competition.code = new_code() if by_code else ""
    competition.save(update_fields=["code"])


@transaction.atomic
def join(user: User, code: str) -> Competition:
    spend(f"join {user.pk}", CODES_PER_HOUR, HOUR, "tries at a competition's code")
    competition = Competition.objects.exclude(code="").filter(code=clean_code(code)).first()
    if competition is None:
        raise Refused("No competition has that code. Ask its organiser for the current one.")
    competition.lock()
    competition.members.get_or_create(user=user)
    return competition


@transaction.atomic
def set_role(member: Membership, role: str) -> None:
    member.competition.lock()
    if member.user is None:
        raise Refused(f"{member} has deleted their account, so their role cannot change.")
    if role != Role.ORGANISER:
        keep_an_organiser(member)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def describe(member: Membership, name: str, student_id: str, email: str) -> None:
    """Set what a roster would have given. A roster knows a member by their ID or email."""
    member.competition.lock()
    others = member.competition.members.exclude(pk=member.pk).select_related("user")
    for field, value in (("student_id", student_id), ("email", email)):
        if value and (other := others.filter(**{f"{field}__iexact": value}).first()):
            raise Refused(f"{value} is already that of {other}.")
    member.name, member.student_id, member.email = name, student_id, email.lower()
    member.save(update_fields=["name", "student_id", "email"])


def keep_rows_of(user: User) -> None:
    """Before the account is deleted: its rows as a student stay with the organisers."""
    user.memberships.filter(role=Role.MEMBER).update(
        user=None,
        former_owner=user.owner_id,
        former_username=user.username,
        account_deleted_at=timezone.now(),
    )


def keep_an_organiser(leaving: Membership) -> None:
    organisers = leaving.competition.members.filter(role=Role.ORGANISER)
    if list(organisers) == [leaving]:
        raise Refused(f"{leaving} is the only organiser. Make someone else one first.")
