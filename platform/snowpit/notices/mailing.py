"""The scheduler's chore of mailing notices. One that fails is tried again, for a day."""

from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from snowpit.notices.models import Notice
from snowpit.notices.subscribing import stopping_link, subscriptions
from snowpit.operations import mail

AT_A_TIME = 20
RETRY = timedelta(minutes=10)
GIVEN_UP = timedelta(days=1)
IDLE_PAUSE, FAILED_PAUSE = 10.0, 60.0


def mail_notices() -> float:
    now = timezone.now()
    due = Notice.objects.filter(mail_at__lte=now).select_related("user", "announcement")
    batch = list(due.order_by("mail_at")[:AT_A_TIME]) if settings.SENDS_MAIL else []
    for notice in batch:
        # Putting it off claims it, so that a second scheduler passes it over.
        if not due.filter(pk=notice.pk).update(mail_at=now + RETRY):
            continue
        if now - notice.created_at < GIVEN_UP and subscriptions().filter(user=notice.user).exists():
            error = mail.send(_message(notice), "A notice")
            if error and not isinstance(error, SMTPRecipientsRefused):
                return FAILED_PAUSE
        Notice.objects.filter(pk=notice.pk).update(mail_at=None)
    return 0.1 if len(batch) == AT_A_TIME else IDLE_PAUSE


def _message(notice: Notice) -> EmailMessage:
    stop = stopping_link(notice.user)
    parts = [
        notice.text,
        notice.announcement.text if notice.announcement else "",
        settings.SITE_URL + notice.path,
        f"You asked for these notices. To stop them: {stop}\n",
    ]
    return EmailMessage(
        " ".join(notice.text.split())[:150],
        "\n\n".join(filter(None, parts)),
        to=[notice.user.email],
        headers={"List-Unsubscribe": f"<{stop}>", "Auto-Submitted": "auto-generated"},
    )
