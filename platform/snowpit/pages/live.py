"""Pages with a part that keeps itself up to date.

Each has a *basis*: a few `prepared` queries for all that the part rests on, the first of which is
the page's own check of access. The page holds a stamp of that basis, and `live.js` sends it with
every poll. While it matches, the answer is 204 and the view is not run. Whatever a part shows must
therefore be in its basis, which stands in the app's `stamps.py`.
"""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar, cast

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.crypto import salted_hmac
from django_htmx.http import HTMX_STOP_POLLING

from snowpit.pages.prepared import digest

View = TypeVar("View", bound=Callable[..., HttpResponse])

STAMP = "Live-Stamp"

_OWN_STAMP = "snowpit.stamp"
_shared_parts = LocMemCache("parts", {"TIMEOUT": 30, "OPTIONS": {"MAX_ENTRIES": 100}})


def live(basis_of: Callable[..., object], shared: bool = False) -> Callable[[View], View]:
    """Put it above `login_required`, so that it can keep a poll from the sign-in page.

    `basis_of` takes the reader and the view's arguments, and gives None if the page is not live or
    not theirs. Say `shared` if the basis holds all that differs from one reader to the next: the
    part is then rendered once for all who have the same.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def stamped(request: HttpRequest, **arguments: Any) -> HttpResponse:
            def take_stamp() -> str:
                return _stamp(request, basis_of(request.user, **arguments), shared)

            # Taken before the view reads, so that a change in between is caught at the next poll.
            stamp = request.META[_OWN_STAMP] = take_stamp()
            if not is_poll(request):
                response = view(request, **arguments)
            elif known := _known_answer(request, stamp):
                response = known
            else:
                response = view(request, **arguments)
                if response.status_code == HTTPStatus.FOUND:
                    response = HttpResponse(status=HTTPStatus.FORBIDDEN)
                # Had this reader just been made an organiser, it would not be for the others.
                if shared and response.status_code == HTTPStatus.OK and stamp == take_stamp():
                    _shared_parts.set(stamp, response.content)
            if is_poll(request):
                response[STAMP] = stamp
                add_never_cache_headers(response)
            patch_vary_headers(response, ["HX-Request"])
            return response

        return cast(View, stamped)

    return decorate


def is_poll(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def render_live(
    request: HttpRequest, page: str, part: str, context: dict[str, Any]
) -> HttpResponse:
    """The whole page, or for a poll its part, which is the last if the context is not `live`."""
    if is_poll(request):
        return render_part(request, part, context)
    return render(request, page, context | {"stamp": request.META[_OWN_STAMP]})


def render_part(request: HttpRequest, part: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, part, context, status=200 if context["live"] else HTMX_STOP_POLLING)


def _stamp(request: HttpRequest, basis: object, shared: bool) -> str:
    """Keyed, since a basis may hold what the reader must not guess, such as held-back results."""
    if basis is None:
        return ""
    reader = None if shared else [request.user.pk, request.user.is_staff]
    told = [request.path, request.META.get("QUERY_STRING"), reader, basis]
    return salted_hmac(__name__, digest(told)).hexdigest()


def _known_answer(request: HttpRequest, stamp: str) -> HttpResponse | None:
    if not stamp:
        return None
    if stamp == request.META.get("HTTP_LIVE_STAMP"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    part = _shared_parts.get(stamp)
    return None if part is None else HttpResponse(part)
