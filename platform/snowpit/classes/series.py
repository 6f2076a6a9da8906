"""Playing a series out. Its figures are always worked out afresh from its matches."""

from math import sqrt
from statistics import fmean, stdev

from django.db.models import QuerySet

from arena.house import find_house_bot
from arena.match import MOST_DEALS
from arena.ratings.elo import Z_95
from arena.ratings.sequential import deal_scores
from snowpit.bots.house import house_submission
from snowpit.classes.models import Series
from snowpit.matches.models import Match, Seat
from snowpit.matches.queue import queue_match

Status = Match.Status


def bring_on(series: Series) -> None:
    """Count what has been played, and queue what is missing. The caller holds the ladder's lock."""
    series.matches.remove(*series.matches.filter(status=Status.VOID))
    matches = list(series.matches.all())
    played = [match for match in matches if match.status == Status.FINISHED]
    scores = [score for match in played for score in _deal_scores(match)]
    seats = Seat.objects.filter(match__in=played, entrant=0)
    series.games = sum(match.games for match in played)
    series.faults = sum(seat.faults for seat in seats)
    series.score = fmean(scores) if scores else None
    # A won and a lost deal are counted in, or a clean sweep would look certain.
    series.margin = Z_95 * stdev([*scores, 0, 1]) / sqrt(len(scores)) if scores else None
    series.finished = len(scores) >= series.deals
    series.save()
    missing = series.deals - sum(match.deals for match in matches)
    for dealt in range(0, missing, MOST_DEALS):
        series.matches.add(_queue(series, min(MOST_DEALS, missing - dealt)))


def discard(series: QuerySet[Series]) -> None:
    matches = Match.objects.filter(pk__in=series.values("matches"))
    matches.filter(status__in=[Status.QUEUED, Status.RUNNING]).update(status=Status.CANCELLED)
    matches.update(keep=False)
    series.delete()


def _deal_scores(match: Match) -> list[float]:
    games = ((game["deal"], game["seating"].index(0), game["ranks"]) for game in match.results)
    return list(deal_scores(games).values())


def _queue(series: Series, deals: int) -> Match:
    ladder, reference = series.milestone.ladder, series.milestone.reference
    if reference.is_house:
        # Workers carry only this release's version of a house bot.
        reference = house_submission(ladder, find_house_bot(ladder.game_rules, reference.bot.name))
    table = [series.submission, *[reference] * (ladder.players - 1)]
    return queue_match(
        ladder,
        Match.Purpose.MILESTONE,
        [Seat(submission=submission) for submission in table],
        deals=deals,
        sponsor_id=series.submission.bot.owner_id,
        keep=series.final,
    )
