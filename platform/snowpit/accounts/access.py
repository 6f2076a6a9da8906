"""Who may open a page at all. What they then see of each row is for the selectors to say."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from snowpit.accounts.models import Reader, User
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import organises


class SignedInRequest(HttpRequest):
    """What a view is given behind `login_required` or `staff_required`."""

    user: User


def staff_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @login_required
    @wraps(view)
    def guarded(request: SignedInRequest, **address: Any) -> HttpResponse:
        if not request.user.is_staff:
            raise PermissionDenied
        return view(request, **address)

    return guarded


def require_organiser(reader: Reader, ladder: Ladder | None) -> None:
    """Of a ladder that the reader is known to see, so the refusal gives nothing away."""
    if not organises(reader, ladder):
        raise PermissionDenied
