"""An upload's score in a test or an estimate, always worked out afresh from its matches."""

from math import sqrt
from statistics import fmean, stdev

from django.db.models import QuerySet

from arena.ratings.elo import Z_95
from arena.ratings.repeats import count_repeats
from arena.ratings.sequential import deal_scores
from snowpit.classes.models import Series
from snowpit.matches.models import Match, Seat
from snowpit.matches.queue import cancel


def score(series: Series) -> None:
    """The caller holds the ladder's lock."""
    played = list(series.matches.filter(status=Match.Status.FINISHED))
    scores = [each for match in played for each in _deal_scores(match)]
    seats = Seat.objects.filter(match__in=played, entrant=0)
    series.games = sum(match.games for match in played)
    series.repeats = count_repeats([each for match in played for each in _fingerprints(match)])
    series.faults = sum(seat.faults for seat in seats)
    series.score = fmean(scores) if scores else None
    # A won and a lost deal are counted in, or a clean sweep would look certain.
    distinct = len(scores) * (1 - series.repeats / max(1, series.games))
    series.margin = Z_95 * stdev([*scores, 0, 1]) / sqrt(distinct) if scores else None
    series.finished = len(scores) >= series.deals
    series.save()


def discard(series: QuerySet[Series]) -> None:
    matches = Match.objects.filter(pk__in=series.values("matches"))
    cancel(matches)
    matches.update(keep=False)
    series.delete()


def _fingerprints(match: Match) -> list[str]:
    """The reference has every seat but one."""
    return match.fingerprints([0, *[1] * (match.players - 1)])


def _deal_scores(match: Match) -> list[float]:
    games = ((game["deal"], game["seating"].index(0), game["ranks"]) for game in match.results)
    return list(deal_scores(games).values())
