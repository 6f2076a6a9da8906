"""Signing up: open to all, by invitation code, or closed."""

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F

from snowpit.accounts.limits import HOUR, spend
from snowpit.accounts.models import Invitation, User, clean_code
from snowpit.accounts.services import create_user
from snowpit.errors import Refused


def sign_up(name: str, password: str | None, *, email: str, code: str, address: str) -> User:
    if settings.REGISTRATION == "closed":
        raise Refused("Registration is closed. Ask the site's staff for an account.")
    spend(f"sign-up {address}", settings.SIGNUPS_PER_HOUR, HOUR, "sign-ups from one address")
    try:
        with transaction.atomic():
            if settings.REGISTRATION == "invitation":
                _redeem(code)
            return create_user(name, password, email=email)
    except IntegrityError:
        raise Refused("That name has just been taken. Choose another.") from None


def _redeem(code: str) -> None:
    invitation = Invitation.objects.filter(code=clean_code(code), uses_left__gt=0)
    if not invitation.update(uses_left=F("uses_left") - 1):
        raise Refused("That invitation code is unknown or used up. Ask its giver for another.")
