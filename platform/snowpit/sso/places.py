"""A place is an account that a roster made and nobody has used. Its organiser vouches for it."""

from django.db.models import Q

from snowpit.accounts.identities import addresses_of
from snowpit.accounts.models import User
from snowpit.classes.links import live_link, unclaimed_links
from snowpit.classes.models import SignInLink


def places_for(email: str, welcome_key: str) -> list[SignInLink]:
    """At most one in each competition, with that competition locked. Those with uploads lead."""
    found = {link.member.competition_id: link for link in _listed_under(email)}
    if welcome_key and (link := live_link(welcome_key)):
        found[link.member.competition_id] = link
    for _, link in sorted(found.items()):
        link.member.competition.lock()
    still_free = unclaimed_links().filter(pk__in=[link.pk for link in found.values()])
    return sorted(still_free, key=lambda link: (not _has_uploads(link), link.pk))


def take_as_account(place: SignInLink) -> User:
    assert place.member.user
    place.delete()
    return place.member.user


def move_to(user: User, place: SignInLink) -> None:
    """Give them its row in the class. What was handed in for it still counts as theirs."""
    member, unused = place.member, place.member.user
    assert unused
    if user.memberships.filter(competition=member.competition).exists():
        return  # they joined by code as well, and only the organiser can say which row to keep
    has_uploads = _has_uploads(place)
    if has_uploads:
        member.former_owner = unused.owner
    member.user = user
    member.save()
    place.delete()
    unused.delete()
    if not has_uploads:
        unused.owner.delete()


def _listed_under(email: str) -> list[SignInLink]:
    if not email:
        return []
    logins = Q(member__login__iexact=email) | Q(member__login__iexact=email.partition("@")[0])
    links = unclaimed_links().filter(Q(member__email__iexact=email) | logins).order_by("-pk")
    return [link for link in links if email in addresses_of(link.member.email, link.member.login)]


def _has_uploads(place: SignInLink) -> bool:
    return bool(place.member.user and place.member.user.owner.bots.exists())
