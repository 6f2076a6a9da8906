"""Asking for reviews. A game that has one, or is about to, costs nothing to ask for again."""

import gzip
from collections.abc import Iterator
from itertools import islice

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from snowpit.accounts.models import User
from snowpit.bots.models import Submission
from snowpit.errors import Refused, TooMany, Unavailable
from snowpit.matches.files import read_replays
from snowpit.matches.models import Match
from snowpit.matches.quotas import DAY, until_a_day_after
from snowpit.matches.selectors import visible_matches
from snowpit.operations.broker import wake_workers
from snowpit.reviews.models import PENDING, Review
from snowpit.reviews.selectors import why_never, why_not_now

RECENT_GAMES = 8
MOST_WAITING = 2 * RECENT_GAMES


def ask_for_review(by: User, match: Match, index: int) -> Review:
    """`match` must have come from `visible_matches`, and have such a game."""
    _ask(by, match, index)
    return match.reviews.get(index=index)


def ask_for_recent(by: User, submission: Submission) -> int:
    """Of its latest rated games, as many as the asker's limits allow. Gives how many are new."""
    games = list(islice(_latest_games(by, submission), RECENT_GAMES))
    if not games:
        raise Refused(f"{submission} has no rated game whose replay is still kept.")
    asked = 0
    for match, index in games:
        try:
            asked += _ask(by, match, index)
        except Refused:
            if not asked:
                raise
            break
    return asked


def _latest_games(by: User, submission: Submission) -> Iterator[tuple[Match, int]]:
    rated = submission.seats.filter(match__counted=True).order_by("-match_id")
    latest = list(rated.values_list("match", flat=True)[:RECENT_GAMES])
    for match in visible_matches(by).filter(pk__in=latest, stored_bytes__gt=0).order_by("-pk"):
        yield from ((match, index) for index in range(match.games))


def _ask(by: User, match: Match, index: int) -> bool:
    """False if that had been done already."""
    if reason := why_never(match.ladder, match.game, match.rules):
        raise Refused(reason)
    earlier = match.reviews.filter(index=index)
    standing = earlier.exclude(status=Review.Status.FAILED)
    if standing.exists():
        return False
    if reason := why_not_now(match.game):
        raise Unavailable(reason)
    # Before any lock is taken, since the store may be far away.
    replay = earlier.values_list("packed_replay", flat=True).first() or _packed(match, index)
    with transaction.atomic():
        by.lock()
        if standing.exists():
            return False
        _check_quota(by)
        asker = {"sponsor": by.owner}
        _, is_new = match.reviews.get_or_create(
            index=index, defaults=asker | {"packed_replay": replay}
        )
        is_revived = earlier.filter(status=Review.Status.FAILED).update(
            **asker,
            status=Review.Status.QUEUED,
            failures=0,
            reason="",
            asked_at=Now(),
            due_at=Now(),
        )
        transaction.on_commit(wake_workers)
    return is_new or bool(is_revived)


def _packed(match: Match, index: int) -> bytes:
    if index >= len(replays := read_replays(match)):
        raise Refused("This game's replay has been pruned to save space, so it cannot be reviewed.")
    return gzip.compress(replays[index])


def _check_quota(user: User) -> None:
    """One that failed is free."""
    own = Review.objects.filter(sponsor=user.owner).exclude(status=Review.Status.FAILED)
    today = own.filter(asked_at__gt=timezone.now() - DAY).order_by("asked_at")
    limit, times = settings.REVIEWS_PER_DAY, list(today.values_list("asked_at", flat=True))
    if not limit:
        raise Refused(
            "This site makes no reviews. `snowpit review` makes them on your own machine."
        )
    if len(times) >= limit:
        raise until_a_day_after(
            times[-limit],
            f"The limit is {limit} reviews in 24 hours. `snowpit review` on your own machine has "
            "none.",
        )
    if own.filter(status__in=PENDING).count() >= MOST_WAITING:
        raise TooMany(f"You have {MOST_WAITING} reviews waiting. Let some finish first.")
