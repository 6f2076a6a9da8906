"""What follows when a game's own code fails: the match is void, and costs no bot anything.

The same seed would only fail again. An event replaces the match on new deals, and a trial is dealt
again, until that keeps happening. Then it is set aside, for when the game has been mended.
"""

import logging

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Now

from arena import seeds
from arena.game_errors import GameError
from snowpit.ladders.models import Ladder
from snowpit.matches import queue
from snowpit.matches.files import delete_files
from snowpit.matches.models import Match, Ruling
from snowpit.operations.game_errors import report_game_error
from snowpit.ratings.models import Rating

log = logging.getLogger(__name__)
Purpose, Status = Match.Purpose, Match.Status

MOST_IN_A_ROW = 3
REASON = "The game itself failed, through no fault of any bot. The organisers have been told where."
_REPLACED = (Purpose.TOURNAMENT, Purpose.MILESTONE)


def void_for_game_error(match: Match, error: GameError) -> None:
    """Given the worker's claim on it."""
    log.error("match=%d attempt=%d %s", match.pk, match.attempt, error)
    if _record(match, error):
        for attempt in range(1, match.attempt):
            delete_files(match, attempt)


@transaction.atomic
def _record(match: Match, error: GameError) -> bool:
    if match.ladder_id:
        Ladder.lock_by_id(match.ladder_id)
    status = _status_after(match)
    if not queue.still_claimed(match).update(
        status=status,
        game_failed=status != Status.QUEUED,
        seed=seeds.new_seed() if status == Status.QUEUED else match.seed,
        failures=match.failures + 1,
        error=str(error).replace("\0", ""),
        due_at=Now(),
        paused_attempt=0,
        games_done=0,
    ):
        return False
    if status == Status.VOID:
        Ruling.objects.create(match=match, reason=REASON)
    Rating.objects.filter(pk__in=match.seats.values("rating")).update(fruitless=F("fruitless") + 1)
    if match.ladder_id:
        report_game_error(match.ladder_id, error, str(match))
    return True


def _status_after(match: Match) -> Match.Status:
    if match.purpose == Purpose.TRIAL:
        return Status.QUEUED if match.failures + 1 < MOST_IN_A_ROW else Status.FAILED
    return Status.FAILED if match.purpose in _REPLACED and _keeps_failing(match) else Status.VOID


def _keeps_failing(match: Match) -> bool:
    """Whether its first entrant's latest matches in this event were all void too."""
    first = match.seats.get(entrant=0).submission_id
    own = Match.objects.filter(event=match.event, seats__submission=first, seats__entrant=0)
    ended = own.filter(Q(status=Status.FINISHED) | Q(game_failed=True)).order_by("-pk")
    return (
        sum(ended.values_list("game_failed", flat=True)[: MOST_IN_A_ROW - 1]) == MOST_IN_A_ROW - 1
    )


def give_the_game_another_try(ladder: Ladder) -> None:
    """When the site starts, since that is how a mended game comes into use."""
    queue.retry(ladder.matches.filter(game_failed=True))
    in_play = Rating.objects.filter(season__ladder=ladder, season__closed_at=None)
    in_play.filter(fruitless__gt=0).update(fruitless=0)
