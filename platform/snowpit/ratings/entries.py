"""Joining and leaving the standings. The caller holds the ladder's lock."""

from django.db.models import QuerySet

from snowpit.bots.models import Submission
from snowpit.ladders.models import Season
from snowpit.ratings.counting import revise
from snowpit.ratings.models import Entry, Rating


def enter(submission: Submission, season: Season) -> None:
    rating, _ = season.ratings.get_or_create(
        owner_id=submission.bot.owner_id, digest=submission.digest
    )
    season.entries.update_or_create(
        submission=submission, defaults={"rating": rating, "listed": True}
    )
    if rating.is_boss:
        revise(season.pk)  # who needs games against it is worked out with the fit


def enter_all(submissions: QuerySet[Submission], season: Season) -> None:
    """Fill a season that is still empty."""
    rows = list(submissions.order_by("pk").values_list("pk", "bot__owner", "digest"))
    ratings = {
        (owner, digest): Rating(season=season, owner_id=owner, digest=digest)
        for _, owner, digest in rows
    }
    Rating.objects.bulk_create(ratings.values())
    Entry.objects.bulk_create(
        Entry(season=season, submission_id=pk, rating=ratings[owner, digest])
        for pk, owner, digest in rows
    )


def withdraw(submission: Submission) -> None:
    entries = submission.entries.filter(season__closed_at=None)
    entries.update(listed=False)
    if submission.is_house:
        for season_id in entries.values_list("season", flat=True):
            revise(season_id)
