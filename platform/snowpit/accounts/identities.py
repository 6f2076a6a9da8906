"""What the rest of the site needs to know of single sign-on. The `sso` app does the signing in."""

import time

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from snowpit.accounts.models import Identity, User

FRESH_SECONDS = 600
_SIGNED_IN_AT = "sso_at"


def identities() -> QuerySet[Identity]:
    """Those of the provider in use. Another's subjects may be other people."""
    issuer = settings.OIDC_ISSUER
    return Identity.objects.filter(issuer=issuer) if issuer else Identity.objects.none()


def addresses_of(email: str, login: str) -> list[str]:
    """Under which a roster's student may sign in. A bare login is one at the first domain."""
    if not settings.OIDC_ISSUER:
        return []
    if login and "@" not in login:
        login = f"{login}@{settings.OIDC_DOMAINS[0]}" if settings.OIDC_DOMAINS else ""
    return [address.lower() for address in (email, login) if address]


def may_have_a_password(user: User) -> bool:
    return bool(settings.PASSWORDS_FOR_ALL or user.is_staff)


def uses_a_password(user: User) -> bool:
    """If not, a recent sign-in at the provider confirms what a password would."""
    has_one = user.has_usable_password() and may_have_a_password(user)
    return has_one or not identities().filter(user=user).exists()


def note_sign_in(request: HttpRequest) -> None:
    request.session[_SIGNED_IN_AT] = time.time()


def has_just_signed_in(request: HttpRequest) -> bool:
    return bool(time.time() - request.session.get(_SIGNED_IN_AT, 0) < FRESH_SECONDS)
