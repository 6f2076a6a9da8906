"""The few things that most views do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme

from snowpit.errors import Refused, TooMany


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to, which is none until it has been sent."""
    return request.POST if request.method == "POST" else None


def posted_number(request: HttpRequest, name: str) -> int | None:
    """A hidden field that says what a button's page showed. A script may leave it out."""
    text = request.POST.get(name, "")
    return int(text[:18]) if text.isdecimal() else None


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form. One for going too fast goes on, to become a 429."""
    try:
        yield
    except TooMany:
        raise
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusals_told(request: HttpRequest) -> Iterator[None]:
    """Show a service's refusal on the next page, for a button that has no form to go back to."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def page_of(request: HttpRequest, rows: Any, size: int = 50, name: str = "page") -> Page[Any]:
    """For lists short enough to count. Matches are not: see `matches.browsing`."""
    return Paginator(rows, size).get_page(request.GET.get(name))


def destination(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site."""
    address = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(address, request.get_host(), request.is_secure())
    return address if is_ours else ""


def full_address(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def site_address(request: HttpRequest) -> str:
    return full_address(request, "/").removesuffix("/")
