"""Who may open a page at all. What they then see of each row is for the selectors to say."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from snowpit.accounts.models import User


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
