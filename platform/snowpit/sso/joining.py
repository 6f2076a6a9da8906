"""Which account is a visitor's, once the provider has said who they are."""

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q

from snowpit.accounts import registration
from snowpit.accounts.identities import identities, may_have_a_password
from snowpit.accounts.models import Identity, User
from snowpit.accounts.usernames import FreeNames
from snowpit.errors import Refused
from snowpit.sso.places import move_to, places_for, take_as_account
from snowpit.sso.provider import Visitor


@transaction.atomic
def account_of(visitor: Visitor, welcome_key: str = "") -> User | None:
    """The one that they have used before, or else a roster's place for them."""
    places = places_for(visitor.email, welcome_key)
    if known := identities().filter(subject=visitor.subject).select_related("user").first():
        user = known.user
    elif places:
        user = take_as_account(places.pop(0))
    else:
        return None
    if not user.is_active:
        raise Refused("Your account here has been switched off. Ask the site's staff.")
    _record(user, visitor)
    for place in places:
        move_to(user, place)
    return user


def may_have_an_account(visitor: Visitor) -> bool:
    """Whether some account that has no identity yet is listed under their address."""
    listed = Q(email__iexact=visitor.email) | Q(memberships__email__iexact=visitor.email)
    others = User.objects.filter(listed, is_active=True).exclude(identities__in=identities())
    return bool(visitor.email) and others.exists()


@transaction.atomic
def new_account(visitor: Visitor, code: str, address: str) -> User:
    if user := account_of(visitor):  # another tab was quicker
        return user
    name = FreeNames().reserve(visitor.suggested_name)
    user = registration.sign_up(name, None, email="", code=code, address=address)
    _record(user, visitor)
    return user


@transaction.atomic
def connect(user: User, visitor: Visitor) -> None:
    """For an account whose owner has just given its password."""
    user.lock()
    if identities().filter(subject=visitor.subject).exclude(user=user).exists():
        raise Refused(f"That {settings.OIDC_NAME} sign-in belongs to another account here.")
    if identities().filter(user=user).exclude(subject=visitor.subject).exists():
        raise Refused(f"That account has another {settings.OIDC_NAME} sign-in already.")
    _record(user, visitor)
    account_of(visitor)


def disconnect(user: User) -> None:
    if not (user.has_usable_password() and may_have_a_password(user)):
        raise Refused("That is your only way to sign in, so it has to stay.")
    identities().filter(user=user).delete()


def _record(user: User, visitor: Visitor) -> None:
    try:
        with transaction.atomic():
            # An address may pass from one person to another.
            identities().filter(email=visitor.email).update(email="")
            Identity.objects.update_or_create(
                issuer=settings.OIDC_ISSUER,
                subject=visitor.subject,
                user=user,
                defaults={"email": visitor.email},
            )
    except IntegrityError:
        raise Refused("You have just signed in elsewhere. Try again.") from None
    if visitor.email and not user.email:
        user.email = visitor.email
        user.save(update_fields=["email"])
