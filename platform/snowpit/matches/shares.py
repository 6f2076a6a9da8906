"""How much worker time each sponsor has had lately. A sponsor is an owner, or an event.

Time that was used fades away smoothly, so there is no window whose end anyone could wait for.
"""

import time
from collections.abc import Collection
from math import exp

from django.db.models import Expression, F, Q, Sum
from django.db.models.functions import Exp, Greatest

from snowpit.matches.models import Share

FADE_SECONDS = 300
"""After this long, about a third of it is left."""
_FORGOTTEN_AFTER = 20 * FADE_SECONDS
_OWNER = "owner/"
_PRACTICE = "practice/"


def share_key(owner_id: int | None, event: str = "") -> str:
    return event or f"{_OWNER}{owner_id}"


def practice_key(owner_id: int | None) -> str:
    """The part of an owner's time that went on practice runs."""
    return f"{_PRACTICE}{owner_id}"


def charge(key: str, seconds: float) -> None:
    now, share = time.time(), Share.objects.filter(key=key)
    total = _faded(now) + seconds
    while not share.update(seconds=total, at=now):
        Share.objects.bulk_create([Share(key=key)], ignore_conflicts=True)


def used_lately(keys: Collection[str]) -> dict[str, float]:
    """In seconds, for each of the keys."""
    now, found = time.time(), Share.objects.filter(key__in=keys).values_list("key", "seconds", "at")
    used = {key: seconds * exp((at - now) / FADE_SECONDS) for key, seconds, at in found}
    return dict.fromkeys(keys, 0.0) | used


def used_by_owners_and_events() -> tuple[float, float]:
    faded, owners = _faded(time.time()), Q(key__startswith=_OWNER)
    totals = Share.objects.exclude(key__startswith=_PRACTICE).aggregate(
        owners=Sum(faded, filter=owners, default=0), events=Sum(faded, filter=~owners, default=0)
    )
    return totals["owners"], totals["events"]


def forget_old_shares() -> None:
    Share.objects.filter(at__lt=time.time() - _FORGOTTEN_AFTER).delete()


def _faded(now: float) -> Expression:
    # With a floor, since PostgreSQL takes an underflow for an error.
    return F("seconds") * Exp(Greatest(F("at") - now, -float(_FORGOTTEN_AFTER)) / FADE_SECONDS)
