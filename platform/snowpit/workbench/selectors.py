from typing import Any

from django.db.models import Q, QuerySet

from snowpit.accounts.models import Reader
from snowpit.ladders.selectors import organised_ladders, visible_ladders
from snowpit.pages.prepared import prepared
from snowpit.workbench.models import Draft, Run


def own_drafts(reader: Reader) -> QuerySet[Draft]:
    """The reader's and their teams'. Nobody else sees a draft, not even staff."""
    found = Draft.objects.filter(owner__members=reader.pk or 0, ladder__in=visible_ladders(reader))
    return found.select_related("ladder", "owner")


def visible_runs(reader: Reader) -> QuerySet[Run]:
    own = Q(by=reader.pk or 0, ladder__in=visible_ladders(reader))
    found = Run.objects.filter(own | Q(ladder__in=organised_ladders(reader)))
    return found.select_related("ladder", "program", "match__ruling")


def own_runs(reader: Reader) -> QuerySet[Run]:
    return visible_runs(reader).filter(by=reader.pk or 0)


@prepared
def unfinished_status(reader: Reader, pk: int) -> QuerySet[Any, Any]:
    """All that a poll reads while nothing has happened."""
    unfinished = own_runs(reader).filter(pk=pk, match__status__in=["queued", "running"])
    return unfinished.values_list("match__status")
