"""Sends mail, and tells staff when it cannot."""

import logging

from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone

from snowpit.operations.models import Flag

log = logging.getLogger(__name__)

_KEY = "mail"


def send(message: EmailMessage, what: str) -> Exception | None:
    """Gives what went wrong, if anything. `what` is for staff, as in "A password reset"."""
    try:
        message.send()
    except Exception as error:  # each mail back end has its own
        log.error("%s could not be mailed: %r", what, error)
        text = f"{what} could not be mailed: {error!r:.500}. Check SNOWPIT_EMAIL_URL."
        latest = {"text": text, "reviewed": False, "raised_at": timezone.now()}
        Flag.objects.update_or_create(key=_KEY, defaults=latest)
        return error
    return None


def mail_failure() -> QuerySet[Flag]:
    """The latest, until staff have marked it as reviewed."""
    return Flag.objects.filter(key=_KEY, reviewed=False)
