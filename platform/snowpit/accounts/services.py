import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db import OperationalError
from django.utils import timezone

from snowpit.accounts.models import ApiToken, Owner, User
from snowpit.errors import Refused

HOUSE = "house"
MOST_TOKENS = 100


def create_user(name: str, password: str | None, *, staff: bool = False, email: str = "") -> User:
    user = User(username=name, email=email, is_staff=staff, is_superuser=staff)
    user.set_password(password)
    try:
        user.full_clean(exclude=["owner"])
    except ValidationError as error:
        raise Refused(f"Cannot make the account {name!r}. {error.messages[0]}") from None
    if user.username.lower() == HOUSE:
        raise Refused(f"The name {name!r} is kept for the house bots. Choose another.")
    if Owner.objects.filter(kind=Owner.Kind.TEAM, name__iexact=user.username).exists():
        raise Refused(f"The name {name!r} is a team's. Choose another.")
    user.save()
    return user


def draft_user(name: str) -> User:
    """An account with no password, for `store_users`. The caller sees that the name is free."""
    user = User(username=name)
    user.set_unusable_password()
    try:
        user.full_clean(exclude=["owner"], validate_unique=False, validate_constraints=False)
    except ValidationError as error:
        raise Refused(f"Cannot make the account {name!r}. {error.messages[0]}") from None
    return user


def store_users(users: Sequence[User]) -> None:
    """What `User.save` does for a new one, in a few queries for all. It needs a transaction."""
    owners = Owner.objects.bulk_create(
        Owner(kind=Owner.Kind.PERSON, name=u.username) for u in users
    )
    for user, owner in zip(users, owners, strict=True):
        user.owner = owner
    User.objects.bulk_create(users)
    belongs = Owner.members.through
    belongs.objects.bulk_create(belongs(owner_id=u.owner_id, user_id=u.pk) for u in users)


def house() -> Owner:
    return Owner.objects.get_or_create(kind=Owner.Kind.HOUSE, defaults={"name": HOUSE})[0]


def issue_token(user: User, name: str) -> str:
    """A new token. This is the only time that it can be read."""
    if user.tokens.count() >= MOST_TOKENS:
        raise Refused(f"The limit is {MOST_TOKENS} API tokens. Revoke one that you no longer use.")
    key = "snow_" + secrets.token_hex(20)
    ApiToken.objects.create(user=user, name=name, digest=key_digest(key))
    return key


def user_with_token(key: str) -> User | None:
    tokens = ApiToken.objects.select_related("user")
    token = tokens.filter(digest=key_digest(key), user__is_active=True).first()
    if token is None:
        return None
    now = timezone.now()
    # Noting every use would make each read a write.
    if token.used_at is None or now - token.used_at > timedelta(minutes=5):
        with suppress(OperationalError):  # a full disk must not stop a read
            tokens.filter(pk=token.pk).update(used_at=now)
    return token.user


def key_digest(key: str) -> str:
    """What is stored of a secret key, so that a leaked database opens nothing."""
    return sha256(key.encode(errors="replace")).hexdigest()
