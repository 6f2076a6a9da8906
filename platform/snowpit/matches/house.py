"""Unplayed matches after an upgrade. Each keeps its house bots, unless they are gone."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from arena.games import NoSuchGame
from arena.house import stand_in
from snowpit.bots.house import house_digest, is_installed, successor
from snowpit.ladders.models import Ladder
from snowpit.matches import queue
from snowpit.matches.models import UNPLAYED, Match
from snowpit.operations.models import Flag

# The second is how the first release said it.
_LACKED_A_HOUSE_BOT = Q(error__contains="NoSuchHouseBot") | Q(error__contains="worker has house:")


def gone_from(match: Match) -> list[str]:
    """The digests of its house bots that are no longer installed."""
    seated = (seat.submission.digest for seat in match.seats.all() if seat.submission.is_house)
    digests = {match.stand_in, *seated}
    return sorted(each for each in digests if not is_installed(match.game_rules, each))


@transaction.atomic
def rescue_matches(ladder: Ladder) -> None:
    """Leave none waiting for a house bot that will never come."""
    ladder.lock()
    unplayed = ladder.matches.filter(status__in=UNPLAYED)
    queue.retry(unplayed.filter(_LACKED_A_HOUSE_BOT))
    # A comparison's two halves must be alike, so its runner stops it instead.
    alone = unplayed.exclude(purpose=Match.Purpose.COMPARISON)
    for match in alone.prefetch_related("seats__submission__bot"):
        with suppress(NoSuchGame):  # a broken game has lost nothing, and may be mended
            if gone := gone_from(match):
                _start_again(match, ladder, gone)


def _start_again(match: Match, ladder: Ladder, gone: list[str]) -> None:
    row = Match.objects.filter(pk=match.pk)
    if match.purpose == Match.Purpose.LADDER:
        queue.cancel(row)  # its seats' ratings belong to the old versions
        return
    for seat in match.seats.all():
        if seat.submission.is_house:
            seat.submission = successor(seat.submission, match.game_rules)
            seat.save(update_fields=["submission"])
    if match.stand_in in gone:
        row.update(stand_in=house_digest(stand_in(match.game_rules)))
    row.update(paused_attempt=0, games_done=0)
    row.exclude(status=Match.Status.QUEUED).update(
        status=Match.Status.QUEUED, failures=0, game_failed=False, due_at=Now()
    )
    names = " and ".join(gone)
    text = f"{names} is no longer installed. Unplayed matches start again with the newest version."
    Flag.raise_once(f"house/{ladder.pk}/{names}", ladder.pk, text)
