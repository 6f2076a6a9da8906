"""What an upload's progress rests on: see `pages.live`."""

from typing import Any

from django.db.models import Count, Q, QuerySet, Subquery

from snowpit.accounts.models import Reader
from snowpit.bots.models import Submission
from snowpit.bots.selectors import inspectable_submissions
from snowpit.matches.models import Seat
from snowpit.matches.notices import recent_notice
from snowpit.pages.prepared import prepared
from snowpit.ratings.models import Entry, Rating
from snowpit.uploads.waits import wait_for_first_games


def progress_basis(reader: Reader, pk: int) -> object:
    if not (found := _submission(reader, pk)):
        return None
    own, games = [pk, found, _trial(pk)], 0
    if entry := _latest_entry(pk):
        season, rating, games, *_ = entry[0]
        own += [entry, _place(season, rating)]
    if games:
        return own
    submission = Submission(pk=pk, status=found[0][0])
    return [own, recent_notice(["upload", own], lambda: wait_for_first_games(submission))]


@prepared
def _submission(reader: Reader, pk: int) -> QuerySet[Any, Any]:
    states = [Submission.Status.PENDING, Submission.Status.ACTIVE]
    found = inspectable_submissions(reader).filter(pk=pk, status__in=states)
    return found.values_list("status", "stage", "passed", "digest", "bot__ladder__slug")


@prepared
def _trial(submission: int) -> QuerySet[Any, Any]:
    seats = Seat.objects.filter(submission=submission).order_by("match_id")
    return seats.values_list("match", "match__status", "match__games")[:1]


@prepared
def _latest_entry(submission: int) -> QuerySet[Any, Any]:
    entries = Entry.objects.filter(submission=submission).order_by("-season_id")
    rating = ("rating", "rating__games", "rating__value", "rating__margin", "rating__league")
    return entries.values_list("season", *rating, "rating__fruitless", "listed")[:1]


@prepared
def _place(season: int, rating: int) -> QuerySet[Any, Any]:
    above = Q(rating__value__gt=Subquery(Rating.objects.filter(pk=rating).values("value")))
    listed = Entry.objects.filter(season=season, listed=True, rating__games__gt=0)
    return listed.values("season").annotate(above=Count("pk", filter=above), among=Count("pk"))
