"""One-time sign-in links.

An organiser holds a link, so it must open nothing but an account that their own roster made and
that nobody has used. That is checked when a link is issued, and again when it is followed.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone

from snowpit.accounts.identities import addresses_of
from snowpit.accounts.models import User
from snowpit.accounts.services import key_digest
from snowpit.classes.models import SignInLink
from snowpit.competitions.models import Competition, Membership
from snowpit.errors import Refused

LIFETIME = timedelta(days=14)


@dataclass(frozen=True)
class IssuedLink:
    """Only its hash is stored, so this is the one time that it can be read."""

    member: Membership
    path: str
    expires_at: datetime
    digest: str

    @property
    def is_needed(self) -> bool:
        """It is not if single sign-on will find its student by their address."""
        return not addresses_of(self.member.email, self.member.login)


def draft_links(members: Iterable[Membership]) -> list[IssuedLink]:
    """They open nothing until they are stored."""
    expires_at = timezone.now() + LIFETIME
    start, _, end = reverse("welcome", args=["KEY"]).rpartition("KEY")
    keys = ((member, secrets.token_urlsafe(24)) for member in members)
    return [
        IssuedLink(member, start + key + end, expires_at, key_digest(key)) for member, key in keys
    ]


def store_links(links: Iterable[IssuedLink]) -> None:
    """In place of their members' old ones. The caller holds the competition's lock."""
    SignInLink.objects.bulk_create(
        (
            SignInLink(member_id=it.member.pk, digest=it.digest, expires_at=it.expires_at)
            for it in links
        ),
        update_conflicts=True,
        unique_fields=["member"],
        update_fields=["digest", "expires_at"],
    )


def reissue_links(competition: Competition, member: Membership | None = None) -> list[IssuedLink]:
    """For one member, or for all who have yet to sign in. Their old links stop working."""
    links = unclaimed_links().filter(member__competition=competition).order_by("member")
    if member:
        links = links.filter(member=member)
    drafts = draft_links(link.member for link in links)
    with transaction.atomic():
        competition.lock()
        still_unclaimed = set(links.values_list("member", flat=True))
        issued = [draft for draft in drafts if draft.member.pk in still_unclaimed]
        store_links(issued)
    if member and not issued:
        raise Refused(
            f"The account {member.username} is its owner's, so you cannot make a link to it. They "
            "can reset its password from the sign-in page, or ask the site's staff."
        )
    return issued


def is_unclaimed(member: Membership) -> bool:
    return unclaimed_links().filter(member=member).exists()


def live_link(key: str) -> SignInLink | None:
    return unclaimed_links().filter(digest=key_digest(key), expires_at__gt=timezone.now()).first()


@transaction.atomic
def claim(link: SignInLink, password: str, email: str) -> User:
    link.member.competition.lock()
    if not unclaimed_links().filter(pk=link.pk, digest=link.digest).delete()[0]:
        raise Refused("This link has just been used.")
    user = link.member.user
    assert user, "a link is unclaimed only while its account is there"
    user.set_password(password)
    user.email = email
    user.save(update_fields=["password", "email"])
    return user


def unclaimed_links() -> QuerySet[SignInLink]:
    elsewhere = Membership.objects.filter(user=OuterRef("member__user"))
    return SignInLink.objects.filter(
        ~Exists(elsewhere.exclude(pk=OuterRef("member"))),
        member__user__password__startswith=UNUSABLE_PASSWORD_PREFIX,
        member__user__last_login=None,
        member__user__is_active=True,
        member__user__is_staff=False,
        member__user__is_superuser=False,
    ).select_related("member__user", "member__competition")
