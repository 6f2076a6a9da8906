"""Limits on every request. They run before any view."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from snowpit.accounts.limits import MINUTE, client_address, spend
from snowpit.accounts.services import user_with_token
from snowpit.errors import Refused, TooLarge
from snowpit.pages.errors import refused

REFUSAL = "snowpit.refusal"
"""The key in a request's environment for why the server has not taken in its body."""

# Room for the form that a file comes wrapped in.
_WRAPPING = 64 * 1024
_MONITORED = ("/healthz", "/metrics")


class MonitorsByAnyName(MiddlewareMixin):
    """They call a machine by its address or its service's name, and their answers hold no link."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path in _MONITORED:
            request.META["HTTP_HOST"] = "localhost"


class RequestLimits(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if REFUSAL in request.META:
                raise request.META[REFUSAL]
            check_size(request.META)
            if request.path not in _MONITORED:
                _check_rate(request)
        except Refused as refusal:
            return refused(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refused(request, error) if isinstance(error, Refused) else None


def check_size(environ: Mapping[str, Any]) -> None:
    """By the headers alone, so that the server can ask before it reads the body."""
    length = environ.get("CONTENT_LENGTH") or ""
    if "HTTP_TRANSFER_ENCODING" in environ:
        raise Refused("Send the request with a Content-Length, not in chunks.")
    if length.isdecimal() and int(length) > settings.UPLOAD_PACKED_MB * 2**20 + _WRAPPING:
        raise TooLarge(
            f"This upload is {int(length) / 2**20:,.1f} MB, and the limit is "
            f"{settings.UPLOAD_PACKED_MB} MB. Leave out whatever the bot does not need to play."
        )


def _check_rate(request: HttpRequest) -> None:
    """Each account has its own allowance, so that one script cannot use up a whole campus's."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    user = user_with_token(key.strip()) if scheme.lower() == "token" else request.user
    if user and user.is_authenticated:
        spend(f"user {user.pk}", settings.REQUESTS_PER_MINUTE, MINUTE, "requests by one account")
    else:
        limit = settings.VISITOR_REQUESTS_PER_MINUTE
        what = "requests from one address without signing in"
        spend(f"visitor {client_address(request)}", limit, MINUTE, what)
