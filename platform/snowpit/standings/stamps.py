"""What the standings rest on: see `pages.live`."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.accounts.selectors import own_owners
from snowpit.ladders.models import Season
from snowpit.ladders.selectors import visible_ladders
from snowpit.pages.prepared import Rows, prepared
from snowpit.ratings.models import Entry


class Listed(NamedTuple):
    """A row of `listing`."""

    entry: int
    owner: int
    value: float
    bot: int
    name: str
    owners_name: str
    margin: float | None
    games: int

    def rank_among(self, rows: Rows) -> int | None:
        above = sum(1 for _, _, value, *_, games in rows if games and value > self.value)
        return 1 + above if self.games else None


def standings_basis(reader: Reader, slug: str, number: int | None = None) -> object:
    if not (seasons := _season(reader, slug, number)):
        return None
    rows = listing(seasons[0][0])
    return [seasons, rows, [each.entry for each in own_among(rows, reader)]]


def own_among(rows: Rows, reader: Reader) -> list[Listed]:
    """The best first."""
    owners = {pk for (pk,) in _owners(reader)}
    own = [Listed(*row) for row in rows if row[1] in owners]
    return sorted(own, key=lambda each: -each.value)


@prepared
def listing(season: int) -> QuerySet[Any, Any]:
    entries = Entry.objects.filter(season=season, listed=True).order_by("pk")
    return entries.values_list(
        "pk",
        "rating__owner",
        "rating__value",
        "submission__bot",
        "submission__bot__name",
        "submission__bot__owner__name",
        "rating__margin",
        "rating__games",
    )


@prepared
def _season(reader: Reader, slug: str, number: int | None) -> QuerySet[Any, Any]:
    seasons = Season.objects.filter(ladder__in=visible_ladders(reader).filter(slug=slug))
    chosen = seasons.order_by("-number") if number is None else seasons.filter(number=number)
    return chosen.values_list("pk", "closed_at", "fitted_revision", "ladder__is_open")[:1]


@prepared
def _owners(reader: Reader) -> QuerySet[Any, Any]:
    return own_owners(reader).values_list("pk")
