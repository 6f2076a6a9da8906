"""How much of each limit on uploads an owner has used."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Q, Sum
from django.utils import timezone

from snowpit.accounts.models import Owner
from snowpit.bots.models import Submission


@dataclass(frozen=True)
class Quotas:
    stored_bytes: int
    storage_mb: int
    upload_mb: int
    uploads_this_hour: int
    uploads_per_hour: int
    bots_in_play: int
    bots_per_ladder: int


def quotas(owner: Owner) -> Quotas:
    used = Submission.objects.filter(bot__owner=owner).aggregate(
        stored_bytes=Sum("size", default=0),
        uploads_this_hour=Count("pk", filter=Q(created_at__gt=timezone.now() - timedelta(hours=1))),
        bots_in_play=Count("pk", filter=Q(status=Submission.Status.ACTIVE)),
    )
    return Quotas(
        storage_mb=settings.OWNER_STORAGE_MB,
        upload_mb=settings.UPLOAD_PACKED_MB,
        uploads_per_hour=settings.UPLOADS_PER_HOUR,
        bots_per_ladder=settings.BOTS_PER_LADDER,
        **used,
    )
