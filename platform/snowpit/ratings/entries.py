"""Joining and leaving the standings. The caller holds the ladder's lock."""

from snowpit.bots.models import Submission
from snowpit.ladders.models import Season


def enter(submission: Submission, season: Season) -> None:
    rating, _ = season.ratings.get_or_create(
        owner_id=submission.bot.owner_id, digest=submission.digest
    )
    season.entries.update_or_create(
        submission=submission, defaults={"rating": rating, "listed": True}
    )


def withdraw(submission: Submission) -> None:
    submission.entries.filter(season__closed_at=None).update(listed=False)
