"""Parts of the standings, and of ratings' histories, as pages and the API show them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Max, Q, Window
from django.db.models.functions import Rank, RowNumber

from snowpit.bots.models import Bot, Submission
from snowpit.ladders.models import Ladder, Season
from snowpit.ratings.models import Entry, RatingPoint
from snowpit.ratings.selectors import BEST_FIRST

PODIUM = 3
TREND_POINTS = 8
VERSIONS_CHARTED = 8


def ranked(season: Season, entries: Iterable[Any]) -> list[Any]:
    """Gives each its `rank` in the whole table, which SQL does only by building every row.

    Those with no games share the number after the last. Only the API gives it, since it must.
    """
    played = season.entries.filter(listed=True, rating__games__gt=0)
    values = sorted(played.values_list("rating__value", flat=True))
    entries = list(entries)
    for entry in entries:
        not_above = bisect_right(values, entry.rating.value) if entry.rating.games else 0
        entry.rank = 1 + len(values) - not_above
    return entries


def latest_entry(submission: Submission) -> Entry | None:
    return submission.entries.select_related("rating", "season").order_by("-season_id").first()


@dataclass(frozen=True)
class Ranking:
    rank: int
    among: int


def place_of(entry: Entry | None) -> Ranking | None:
    if entry is None or not entry.listed or not entry.rating.games:
        return None
    played = Entry.objects.filter(season=entry.season_id, listed=True, rating__games__gt=0)
    counts = played.aggregate(
        above=Count("pk", filter=Q(rating__value__gt=entry.rating.value)), among=Count("pk")
    )
    return Ranking(counts["above"] + 1, counts["among"])


def podiums(ladders: Iterable[Ladder]) -> dict[Ladder, list[Any]]:
    """Each ladder's first few entries, with their `rank` and how many they are `among`."""
    by_id = {ladder.pk: ladder for ladder in ladders}
    seasons = Season.objects.filter(ladder__in=list(by_id)).values("ladder")
    listed = Entry.objects.filter(
        listed=True, season__in=seasons.annotate(latest=Max("pk")).values("latest")
    )
    placed = listed.annotate(
        row=Window(RowNumber(), partition_by="season", order_by=[*BEST_FIRST, F("pk").asc()])
    )
    leaders = Entry.objects.filter(pk__in=placed.filter(row__lte=PODIUM).values("pk")).annotate(
        rank=Window(Rank(), partition_by="season", order_by=BEST_FIRST)
    )
    sizes = dict(listed.values_list("season").annotate(Count("pk")))
    found: dict[Ladder, list[Any]] = {ladder: [] for ladder in by_id.values()}
    entry: Any
    for entry in leaders.select_related("rating", "submission__bot__owner").order_by("rank", "pk"):
        entry.among = sizes.get(entry.season_id, 0)
        found[by_id[entry.submission.bot.ladder_id]].append(entry)
    return found


def trends(entries: Iterable[Entry]) -> dict[int, list[float]]:
    """The last few values in each one's history, oldest first, by the id of the rating."""
    points = RatingPoint.objects.filter(rating__in=[entry.rating_id for entry in entries])
    aged = points.annotate(age=Window(RowNumber(), partition_by="rating", order_by="-pk"))
    found: dict[int, list[float]] = defaultdict(list)
    for rating, _, value in sorted(
        aged.filter(age__lte=TREND_POINTS).values_list("rating", "pk", "value")
    ):
        found[rating].append(value)
    return found


@dataclass(frozen=True)
class History:
    version: int
    points: list[RatingPoint]


def histories(bot: Bot, shown: Entry) -> list[History]:
    """Of the bot's versions about `shown`, in its season. Each ends at its present rating."""
    rated = Entry.objects.filter(season=shown.season_id, submission__bot=bot, rating__games__gt=0)
    near = rated.filter(submission__version__lte=shown.submission.version + VERSIONS_CHARTED // 2)
    newest = near.select_related("rating", "submission").order_by("-submission__version")
    entries = list(newest[:VERSIONS_CHARTED])[::-1]
    points: dict[int, list[RatingPoint]] = defaultdict(list)
    for point in RatingPoint.objects.filter(rating__in=[e.rating_id for e in entries]).order_by(
        "pk"
    ):
        points[point.rating_id].append(point)
    found = []
    for entry in entries:
        rating = entry.rating
        if rating.margin is not None:
            now = RatingPoint(games=rating.games, value=rating.value, margin=rating.margin)
            found.append(History(entry.submission.version, [*points[rating.pk], now]))
    return found
