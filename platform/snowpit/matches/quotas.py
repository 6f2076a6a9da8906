"""How much of the workers' time one person may ask for in a day, and how many challenges.

A practice run against someone else's bot counts as a challenge too, so it is no way round them.
"""

from datetime import datetime, timedelta
from math import ceil

from django.conf import settings
from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from snowpit.accounts.models import User
from snowpit.errors import TooOften
from snowpit.matches.models import Match

DAY = timedelta(days=1)
CHALLENGE_DEALS = 16
Purpose = Match.Purpose


def minutes_allowed(purpose: Purpose) -> float:
    return {
        Purpose.CHALLENGE: settings.CHALLENGE_MINUTES_PER_DAY,
        Purpose.COMPARISON: settings.COMPARISON_MINUTES_PER_DAY,
        Purpose.PRACTICE: settings.RUN_MINUTES_PER_DAY,
    }[purpose]


def minutes_left(user: User, purpose: Purpose) -> float:
    used: float = _charged(user, purpose).aggregate(s=Sum("quota_seconds", default=0))["s"]
    return max(0, minutes_allowed(purpose) - used / 60)


def check_time_left(user: User, purpose: Purpose) -> None:
    if minutes_left(user, purpose):
        return
    left, freed_by = 60 * minutes_allowed(purpose), timezone.now()
    newest_first = _charged(user, purpose).order_by("-created_at")
    for created_at, seconds in newest_first.values_list("created_at", "quota_seconds"):
        if (left := left - seconds) <= 0:
            freed_by = created_at
            break
    what = "practice runs" if purpose == Purpose.PRACTICE else f"{purpose}s"
    raise until_a_day_after(
        freed_by,
        f"Your {what} have had the workers for {minutes_allowed(purpose):g} minutes, which is the "
        "limit in 24 hours. On your own machine there is no limit.",
    )


def challenges_left(user: User) -> int:
    return max(0, settings.CHALLENGES_PER_DAY - len(_challenged_at(user)))


def check_may_challenge(user: User) -> None:
    limit, times = settings.CHALLENGES_PER_DAY, _challenged_at(user)
    if len(times) >= limit:
        raise until_a_day_after(
            times[-limit] if limit else timezone.now(),
            f"The limit is {limit} challenges in 24 hours. A practice run against someone else's "
            "bot counts as one.",
        )
    check_time_left(user, Purpose.CHALLENGE)


def _charged(user: User, purpose: Purpose) -> QuerySet[Match]:
    """A cancelled match counts for the time that it took. One that met an error of ours is free."""
    kind = Q(purpose=purpose) | (Q(is_sparring=True) if purpose == Purpose.CHALLENGE else Q())
    return user.asked_matches.filter(kind, created_at__gt=timezone.now() - DAY, failures=0)


def _challenged_at(user: User) -> list[datetime]:
    since, failed = timezone.now() - DAY, Match.Status.FAILED
    challenges = user.challenges.filter(created_at__gt=since)
    challenges = challenges.exclude(Q(match__status=failed) | Q(match__game_failed=True))
    runs = user.asked_matches.filter(is_sparring=True, created_at__gt=since)
    runs = runs.exclude(Q(status=failed) | Q(game_failed=True))
    return sorted(
        [
            *challenges.values_list("created_at", flat=True),
            *runs.values_list("created_at", flat=True),
        ]
    )


def until_a_day_after(moment: datetime, reason: str) -> TooOften:
    seconds = max(1, ceil((moment + DAY - timezone.now()).total_seconds()))
    count, unit = (
        (ceil(seconds / 60), "minute") if seconds < 7200 else (ceil(seconds / 3600), "hour")
    )
    return TooOften(f"{reason} Try again in {count} {unit}{'s' * (count > 1)}.", seconds)
