from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from snowpit.accounts.models import Reader
from snowpit.matches.models import Match
from snowpit.matches.selectors import cancellable_matches, visible_matches, with_seats


def match_to_cancel(reader: Reader, pk: int) -> Match:
    """A 403 for someone who can only see it, and a 404 for anyone else."""
    if match := with_seats(cancellable_matches(reader)).filter(pk=pk).first():
        return match
    get_object_or_404(visible_matches(reader).only("pk"), pk=pk)
    raise PermissionDenied
