"""What an organiser may do to a milestone."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from snowpit.bots.models import Submission
from snowpit.classes.models import Milestone
from snowpit.classes.scoring import discard
from snowpit.competitions.models import Membership
from snowpit.errors import Refused


@transaction.atomic
def save_milestone(milestone: Milestone) -> None:
    milestone.reference.bot.ladder.lock()
    stored = Milestone.objects.filter(pk=milestone.pk or 0).first()
    if stored is None:
        milestone.ladder = milestone.reference.bot.ladder
    elif milestone.reference.bot.ladder_id != stored.ladder_id:
        raise Refused(f"This milestone is on {stored.ladder}, so its reference must be too.")
    if stored is None or milestone.deadline != stored.deadline:
        _check_ahead(milestone.deadline)
    if stored and _terms(stored) != _terms(milestone) and stored.marks.exists():
        raise Refused(
            "Its deadline has passed, so only its title and points can change. Grant an extension."
        )
    if stored and (stored.reference_id, stored.games) != (milestone.reference_id, milestone.games):
        discard(stored.series.all())
    milestone.save()


@transaction.atomic
def delete_milestone(milestone: Milestone) -> None:
    milestone.ladder.lock()
    discard(milestone.series.all())
    milestone.delete()


@transaction.atomic
def extend(milestone: Milestone, member: Membership, deadline: datetime) -> None:
    """Give one student a later deadline, which may be past. They are marked again at it."""
    milestone.ladder.lock()
    check_can_mark_again(milestone, member)
    if deadline <= milestone.deadline:
        raise Refused(f"An extension must end after the deadline, {in_words(milestone.deadline)}.")
    milestone.extensions.update_or_create(member=member, defaults={"deadline": deadline})
    milestone.marks.filter(member=member).delete()


@transaction.atomic
def withdraw_extension(milestone: Milestone, member: Membership) -> None:
    milestone.ladder.lock()
    check_can_mark_again(milestone, member)
    if milestone.extensions.filter(member=member).delete()[0]:
        milestone.marks.filter(member=member).delete()


def check_can_mark_again(milestone: Milestone, member: Membership) -> None:
    member.refresh_from_db(fields=["user"])
    if member.user is None:
        raise Refused(f"{member} has deleted their account, so their mark cannot change.")
    reference = Submission.objects.get(pk=milestone.reference_id)
    if not (reference.is_house or reference.archive):
        raise Refused(f"{reference} went with its owner's account, so no test can be played.")


def _terms(milestone: Milestone) -> tuple[object, ...]:
    return milestone.reference_id, milestone.deadline, milestone.target, milestone.games


def _check_ahead(deadline: datetime) -> None:
    if deadline <= timezone.now():
        raise Refused(f"The deadline {in_words(deadline)} has passed. Choose a later one.")


def in_words(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}"
