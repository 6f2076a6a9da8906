"""A season's leagues, as the standings list them."""

from dataclasses import dataclass

from django.db.models import Count

from arena.ratings.leagues import LOWEST
from snowpit.ladders.models import Season
from snowpit.ratings.bosses import House


@dataclass(frozen=True)
class League:
    name: str
    beaten: str | None
    """The boss that its members have beaten."""
    members: int


def leagues_of(season: Season) -> list[League]:
    """The lowest first. Bosses are not counted as members."""
    if not (bosses := House(season).bosses()):
        return []
    uploads = season.entries.filter(listed=True, rating__is_boss=False)
    sizes = dict(uploads.values_list("rating__league").annotate(Count("pk")))
    steps = [(LOWEST, None), *((boss.opens, boss.name) for boss in bosses)]
    return [League(name, beaten, sizes.get(name, 0)) for name, beaten in steps]
