from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.ladders.models import Ladder, Season


def visible_ladders(reader: Reader) -> QuerySet[Ladder]:
    """Bots, standings and matches are seen only through a ladder that is seen."""
    return Ladder.objects.all()


def season_of(ladder: Ladder, number: int | None) -> Season | None:
    """That season, or with no number the latest."""
    seasons = ladder.seasons.order_by("-number")
    return (seasons if number is None else seasons.filter(number=number)).first()
