from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.matches.models import Match
from snowpit.matches.selectors import visible_matches


def own_challenges(reader: Reader) -> QuerySet[Match]:
    return visible_matches(reader).filter(challenge__by=reader.pk or 0)
