"""How much of each limit on uploads an owner has used."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import BigIntegerField, Count, F, Q, Sum
from django.db.models.functions import Greatest
from django.utils import timezone

from snowpit.accounts.models import Owner
from snowpit.bots.models import Submission
from snowpit.matches.models import Match
from snowpit.matches.pruning import record_bytes

# What a version takes in the store or on a worker, whichever is more.
_USED = Sum(
    Greatest(F("size") + F("build_size"), "unpacked_size", output_field=BigIntegerField()),
    default=0,
)


@dataclass(frozen=True)
class Quotas:
    stored_bytes: int
    """Of packed sources alone."""
    used_bytes: int
    storage_mb: int
    record_bytes: int
    records_mb: float
    upload_mb: int
    unpacked_mb: int
    upload_files: int
    uploads_this_hour: int
    uploads_per_hour: int
    bots_in_play: int
    bots_per_ladder: int


def quotas(owner: Owner) -> Quotas:
    used = Submission.objects.filter(bot__owner=owner).aggregate(
        stored_bytes=Sum("size", default=0),
        uploads_this_hour=Count("pk", filter=_this_hour()),
        bots_in_play=Count("pk", filter=Q(status=Submission.Status.ACTIVE)),
    )
    return Quotas(
        used_bytes=used_bytes(owner),
        storage_mb=settings.OWNER_STORAGE_MB,
        record_bytes=record_bytes(owner),
        records_mb=settings.OWNER_RECORDS_MB,
        upload_mb=settings.UPLOAD_PACKED_MB,
        unpacked_mb=settings.UPLOAD_UNPACKED_MB,
        upload_files=settings.UPLOAD_FILES,
        uploads_per_hour=settings.UPLOADS_PER_HOUR,
        bots_per_ladder=settings.BOTS_PER_LADDER,
        **used,
    )


def uploads_this_hour(owner: Owner) -> int:
    return Submission.objects.filter(_this_hour(), bot__owner=owner).count()


def used_bytes(owner: Owner) -> int:
    """By versions, drafts, and the programs and replays of practice runs."""
    runs = Match.objects.filter(purpose=Match.Purpose.PRACTICE, sponsor=owner)
    totals = [
        Submission.with_practice.filter(bot__owner=owner).aggregate(used=_USED),
        owner.drafts.aggregate(used=Sum("size", default=0)),
        runs.aggregate(used=Sum("stored_bytes", default=0)),
    ]
    return sum(total["used"] for total in totals)


def why_no_room(owner: Owner, more: int) -> str | None:
    used = used_bytes(owner) + more
    if used <= settings.OWNER_STORAGE_MB * 2**20:
        return None
    return (
        f"With this upload your bots take {used / 2**20:,.1f} MB, once unpacked and built, which "
        f"is past the limit of {settings.OWNER_STORAGE_MB} MB of storage. Ask the site's staff "
        "for more."
    )


def _this_hour() -> Q:
    return Q(created_at__gt=timezone.now() - timedelta(hours=1))
