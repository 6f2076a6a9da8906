"""Waiting notices for the basis of a live page. One takes a look at the whole queue to work out."""

from collections.abc import Callable

from django.core.cache.backends.locmem import LocMemCache
from django.template.loader import render_to_string

from snowpit.matches.waits import Wait
from snowpit.pages.prepared import digest

SECONDS_KEPT = 5

_notices = LocMemCache("notices", {"OPTIONS": {"MAX_ENTRIES": 5000}})


def recent_notice(waiter: object, find: Callable[[], Wait | None]) -> str | None:
    """`waiter` names who waits and how they stand, so that their own progress shows at once."""
    notice: str | None = _notices.get_or_set(
        digest(waiter),
        lambda: render_to_string("matches/wait.html", {"wait": find()}),
        SECONDS_KEPT,
    )
    return notice
