from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from snowpit.accounts.models import Reader, User
from snowpit.matches.models import Match
from snowpit.matches.selectors import visible_matches


def challenges_left(user: User) -> int:
    lately = user.challenges.filter(created_at__gt=timezone.now() - timedelta(days=1))
    used = lately.exclude(match__status=Match.Status.FAILED).count()
    return max(0, int(settings.CHALLENGES_PER_DAY) - used)


def own_challenges(reader: Reader) -> QuerySet[Match]:
    return visible_matches(reader).filter(challenge__by=reader.pk or 0)
