"""Finding the competition in an address. To an outsider there is none."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from snowpit.accounts.models import Reader
from snowpit.competitions.models import Competition
from snowpit.competitions.selectors import organised_competitions, with_organising


def visible_competition(reader: Reader, slug: str) -> Competition:
    return get_object_or_404(with_organising(reader), slug=slug)


def organised_competition(reader: Reader, slug: str) -> Competition:
    competition = visible_competition(reader, slug)
    if not organised_competitions(reader).contains(competition):
        raise PermissionDenied
    return competition
