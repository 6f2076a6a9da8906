"""What the parts that wait for reviews rest on: see `pages.live`."""

from typing import Any

from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.matches.models import Match
from snowpit.operations.selectors import live_workers
from snowpit.pages.prepared import prepared
from snowpit.reviews.models import PENDING
from snowpit.reviews.selectors import reviews_of_version, visible_reviews


def game_basis(reader: Reader, pk: int, index: int) -> object:
    return [pending, _masters()] if (pending := _of_game(reader, pk, index)) else None


def version_basis(reader: Reader, pk: int) -> object:
    return [pending, _masters()] if (pending := _of_version(reader, pk)) else None


@prepared
def _of_game(reader: Reader, match: int, index: int) -> QuerySet[Any, Any]:
    # Only on the key itself does Django allow for a number too large for the database.
    own = visible_reviews(reader).filter(match__in=Match.objects.filter(pk=match), index=index)
    return own.filter(status__in=PENDING).values_list("status")


@prepared
def _of_version(reader: Reader, submission: int) -> QuerySet[Any, Any]:
    pending = reviews_of_version(reader, submission).filter(status__in=PENDING)
    return pending.order_by("pk").values_list("pk")


@prepared
def _masters() -> QuerySet[Any, Any]:
    return live_workers().order_by("pk").values_list("masters")
