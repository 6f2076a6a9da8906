from django.db.models import QuerySet, Value
from django.db.models.functions import Lower

from snowpit.accounts.models import Owner, Reader, User
from snowpit.errors import Refused


def user_named(name: str) -> User | None:
    """In any letter case, just as names are kept unique."""
    return User.objects.alias(folded=Lower("username")).filter(folded=Lower(Value(name))).first()


def account_named(name: str) -> User:
    user = user_named(name)
    if user is None or not user.is_active:
        raise Refused(f"There is no active account named {name!r}.")
    return user


def own_owners(reader: Reader) -> QuerySet[Owner]:
    """The reader in person, and their teams."""
    return reader.owners.order_by("pk") if reader.is_authenticated else Owner.objects.none()


def own_teams(reader: Reader) -> QuerySet[Owner]:
    return Owner.objects.filter(kind=Owner.Kind.TEAM, members=reader.pk or 0).order_by("pk")
