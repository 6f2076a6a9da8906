"""Who gets notices by mail. An address must be confirmed, or we might mail a stranger."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet
from django.urls import reverse

from snowpit.accounts.identities import identities
from snowpit.accounts.limits import HOUR, spend
from snowpit.accounts.models import User
from snowpit.errors import Refused, Unavailable
from snowpit.notices.models import Subscription
from snowpit.operations import mail

CONFIRMATIONS_PER_HOUR = 3
_LINK_LASTS = timedelta(days=3)


def subscriptions() -> QuerySet[Subscription]:
    """One lapses when its account's address changes."""
    live = Subscription.objects.filter(email=F("user__email"), user__is_active=True)
    return live if settings.SENDS_MAIL else live.none()


def ask_for_mail(user: User) -> bool:
    """Gives whether it starts at once, rather than when they follow the link that is mailed."""
    if not settings.SENDS_MAIL:
        raise Refused("This site sends no mail.")
    if not user.email:
        raise Refused("Give your account an email address first.")
    if identities().filter(user=user, email=user.email.lower()).exists():
        _subscribe(user)
        return True
    for who in (user.pk, user.email.lower()):
        spend(f"subscribe {who}", CONFIRMATIONS_PER_HOUR, HOUR, "mails to confirm an address")
    link = reverse("confirm-mail", args=[signing.dumps([user.pk, user.email], salt="subscribe")])
    text = (
        f"To get the notices of the account {user.username} at this address, open:\n\n"
        f"{settings.SITE_URL}{link}\n\nIf you did not ask for that, there is nothing to do.\n"
    )
    message = EmailMessage("Confirm your address for Snowpit", text, to=[user.email])
    if mail.send(message, "A link to confirm an address"):
        raise Unavailable("The site cannot send mail just now. Its staff have been told.")
    return False


def confirm(token: str) -> None:
    try:
        pk, email = signing.loads(token, salt="subscribe", max_age=_LINK_LASTS)
        _subscribe(User.objects.get(pk=pk, email=email))
    except (signing.BadSignature, User.DoesNotExist):
        raise Refused("That link is too old, or the address has changed. Ask again.") from None


def stopping_link(user: User) -> str:
    """It needs no sign-in, and can only stop mail."""
    return settings.SITE_URL + reverse("stop-mail", args=[signing.dumps(user.pk, salt="stop mail")])


def stop_by_link(token: str) -> None:
    try:
        stop_mail(signing.loads(token, salt="stop mail"))
    except signing.BadSignature:
        raise Refused("That link is not whole. Sign in, and stop the mail under Notices.") from None


def stop_mail(user: int) -> None:
    Subscription.objects.filter(user=user).delete()


def _subscribe(user: User) -> None:
    Subscription.objects.update_or_create(user=user, defaults={"email": user.email})
