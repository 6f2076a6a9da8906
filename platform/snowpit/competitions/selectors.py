from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower

from snowpit.accounts.models import Reader
from snowpit.competitions.models import Competition, Membership


def visible_competitions(reader: Reader) -> QuerySet[Competition]:
    return _competitions(reader, Membership.objects.all())


def organised_competitions(reader: Reader) -> QuerySet[Competition]:
    return _competitions(reader, Membership.objects.filter(role=Membership.Role.ORGANISER))


def _competitions(reader: Reader, memberships: QuerySet[Membership]) -> QuerySet[Competition]:
    if reader.is_staff:
        return Competition.objects.all()
    own = memberships.filter(user=reader.pk or 0)
    return Competition.objects.filter(pk__in=own.values("competition"))


def with_organising(reader: Reader) -> QuerySet[Competition]:
    """The visible ones, each saying whether the reader is `organising` it."""
    organised = organised_competitions(reader).filter(pk=OuterRef("pk"))
    return visible_competitions(reader).annotate(organising=Exists(organised))


def may_found(reader: Reader) -> bool:
    """Who may create a competition: by default only staff, since organisers make accounts."""
    return reader.is_staff or (reader.is_authenticated and settings.ANYONE_MAY_ORGANISE)


def members_of(competition: Competition) -> QuerySet[Membership]:
    """Organisers first."""
    members = competition.members.select_related("user")
    return members.order_by("-role", Lower("name"), Lower("user__username"))


def students_of(competition: Competition) -> QuerySet[Membership]:
    return members_of(competition).filter(role=Membership.Role.MEMBER)
