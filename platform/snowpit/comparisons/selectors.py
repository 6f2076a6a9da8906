from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from snowpit.accounts.models import Reader, User
from snowpit.bots.selectors import inspectable_bots
from snowpit.comparisons.models import Comparison


def visible_comparisons(reader: Reader) -> QuerySet[Comparison]:
    comparisons = Comparison.objects.filter(new__bot__in=inspectable_bots(reader))
    return comparisons.select_related("new__bot__ladder", "old")


def comparisons_left(user: User) -> int:
    lately = user.comparisons.filter(created_at__gt=timezone.now() - timedelta(days=1))
    used = lately.exclude(status=Comparison.Status.FAILED).count()
    return max(0, int(settings.COMPARISONS_PER_DAY) - used)
