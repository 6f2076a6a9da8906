"""Who may run a ladder."""

from django.core.exceptions import PermissionDenied

from snowpit.accounts.models import Reader
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import organises


def require_organiser(reader: Reader, ladder: Ladder | None) -> None:
    """Call it only for a ladder that the reader can see, or the refusal shows that it exists."""
    if not organises(reader, ladder):
        raise PermissionDenied
