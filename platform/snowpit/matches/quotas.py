"""How much of the workers' time one person may ask for in a day."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Sum
from django.utils import timezone

from snowpit.accounts.models import User
from snowpit.errors import TooMany
from snowpit.matches.models import Match

_DAY = timedelta(days=1)


def minutes_allowed(purpose: Match.Purpose) -> float:
    if purpose == Match.Purpose.CHALLENGE:
        return settings.CHALLENGE_MINUTES_PER_DAY
    return settings.COMPARISON_MINUTES_PER_DAY


def minutes_left(user: User, purpose: Match.Purpose) -> float:
    """A cancelled match counts for the time that it took. One that met an error of ours is free."""
    lately = user.asked_matches.filter(purpose=purpose, created_at__gt=timezone.now() - _DAY)
    used: float = lately.filter(failures=0).aggregate(s=Sum("quota_seconds", default=0))["s"]
    return max(0, minutes_allowed(purpose) - used / 60)


def check_time_left(user: User, purpose: Match.Purpose) -> None:
    if not minutes_left(user, purpose):
        raise TooMany(
            f"Your {purpose}s have had the workers for {minutes_allowed(purpose):g} minutes, which "
            "is the limit in 24 hours. Try again later. On your own machine there is no limit."
        )
