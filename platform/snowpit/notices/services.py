from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from snowpit.accounts.models import User
from snowpit.errors import TooMany
from snowpit.notices.models import Announcement, Notice
from snowpit.notices.subscribing import subscriptions

ANNOUNCEMENTS_A_DAY = 20
KEPT = timedelta(days=180)
NEAR = timedelta(hours=24)
"""How long before a deadline people are reminded of it."""


def tell(
    users: Iterable[int], key: str, text: str, path: str, announcement: Announcement | None = None
) -> None:
    """Those who have been told under this key are passed over."""
    if not (ids := set(users)):
        return
    ids -= set(Notice.objects.filter(key=key, user__in=ids).values_list("user", flat=True))
    by_mail = set(subscriptions().filter(user__in=ids).values_list("user", flat=True))
    said = {"key": key, "text": text, "path": path, "announcement": announcement}
    Notice.objects.bulk_create(
        (
            Notice(user_id=pk, mail_at=timezone.now() if pk in by_mail else None, **said)
            for pk in ids
        ),
        ignore_conflicts=True,
    )


def tell_owners(
    owners: Iterable[int], competition: int | None, key: str, text: str, path: str
) -> None:
    """Their people, less any who are not in the competition that it concerns."""
    users = User.objects.filter(owners__in=owners)
    if competition:
        users = users.filter(memberships__competition=competition)
    tell(users.values_list("pk", flat=True), key, text, path)


@transaction.atomic
def announce(announcement: Announcement, by: User) -> Announcement:
    competition = announcement.competition
    competition.lock()
    today = competition.announcements.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= ANNOUNCEMENTS_A_DAY:
        raise TooMany(f"The limit is {ANNOUNCEMENTS_A_DAY} announcements a day.")
    announcement.save()
    members = User.objects.filter(memberships__competition=competition).exclude(pk=by.pk)
    tell(
        members.values_list("pk", flat=True),
        f"announcement/{announcement.pk}",
        f"{competition}: {announcement}",
        reverse("announcements", args=[competition.slug]),
        announcement,
    )
    return announcement


def mark_read(user: User, up_to: int) -> None:
    """A notice that has come since the reader looked stays unread."""
    user.notices.filter(pk__lte=up_to, is_read=False).update(is_read=True)


def forget_old_notices() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
