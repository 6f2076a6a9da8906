from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Lower

from snowpit.accounts.models import Owner, Reader, User
from snowpit.bots.selectors import visible_bots
from snowpit.errors import Refused


def user_named(name: str) -> User | None:
    """In any letter case, just as names are kept unique."""
    return User.objects.alias(folded=Lower("username")).filter(folded=Lower(Value(name))).first()


def account_named(name: str) -> User:
    user = user_named(name)
    if user is None or not user.is_active:
        raise Refused(f"There is no active account named {name!r}.")
    return user


def visible_owners(reader: Reader) -> QuerySet[Owner]:
    """Others are seen only through a bot, so the site gives away no list of its accounts."""
    has_a_bot = Exists(visible_bots(reader).filter(owner=OuterRef("pk")))
    if not reader.is_authenticated:
        return Owner.objects.filter(has_a_bot)
    return Owner.objects.filter(has_a_bot | Q(pk__in=reader.owners.all()))


def own_owners(reader: Reader) -> QuerySet[Owner]:
    """The reader in person, and their teams."""
    return reader.owners.order_by("pk") if reader.is_authenticated else Owner.objects.none()
