from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.ladders.models import Ladder


def visible_ladders(reader: Reader) -> QuerySet[Ladder]:
    """Bots, standings and matches are seen only through a ladder that is seen."""
    return Ladder.objects.all()
