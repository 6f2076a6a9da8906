"""Storing a played match, exactly once, together with everything that follows from it."""

from collections import Counter

from django.db import transaction
from django.utils import timezone

from snowpit.bots.models import Submission
from snowpit.bots.versions import judge, stand_down
from snowpit.ladders.models import Ladder, Season
from snowpit.matches.files import delete_files, write_files
from snowpit.matches.models import Match, Seat
from snowpit.matches.outcome import Outcome
from snowpit.matches.queue import still_claimed
from snowpit.ratings.counting import count
from snowpit.ratings.models import Rating

RECENT_GAMES = 40
FEWEST_GAMES_TO_SUSPEND = 20
_MEASURED = ["score", "faults", "game_seconds", "start_seconds", "cpu_ms", "peak_memory"]
_MEASURED += ["record_bytes"]


def store_outcome(outcome: Outcome) -> bool:
    """Store the files and then the result, so it never lacks them. False if the claim had gone."""
    match, progress = outcome.match, outcome.progress
    records = [seat.records for seat in progress.seats]
    write_files(match, outcome.seats, progress.replays, records)
    if not _commit(outcome):
        finished = Match.objects.filter(pk=match.pk, attempt=match.attempt, stored_bytes__gt=0)
        if not finished.exists():
            delete_files(match)
        return False
    for attempt in range(1, match.attempt):
        delete_files(match, attempt)
    return True


@transaction.atomic
def _commit(outcome: Outcome) -> bool:
    match, seats = outcome.match, outcome.seats
    if match.ladder_id:
        Ladder.lock_by_id(match.ladder_id)
    match.counted = Season.objects.filter(pk=match.season_id or 0, closed_at=None).exists()
    played = ["deals", "games", "games_done", "results", "seconds", "counted", "stored_bytes"]
    if not still_claimed(match).update(
        status=Match.Status.FINISHED,
        finished_at=timezone.now(),
        **{name: getattr(match, name) for name in played},
    ):
        return False
    # An upsert, to store them all in one query.
    Seat.objects.bulk_create(
        seats, update_conflicts=True, unique_fields=["id"], update_fields=_MEASURED
    )
    if match.purpose == Match.Purpose.TRIAL:
        judge(seats[0].submission, outcome.rejection)
        _note_cost(seats[0])
    if match.purpose == Match.Purpose.PRACTICE and outcome.rejection:
        [draft] = [seat.submission_id for seat in seats if seat.submission.is_practice]
        reason = outcome.rejection.replace("\0", "")
        rejected = Submission.with_practice.filter(pk=draft)
        rejected.update(status=Submission.Status.REJECTED, reason=reason)
    if match.counted:
        count(match, seats)
        for seat in seats:
            if seat.faults:
                _suspend_if_failing(seat, match)
    return True


def _note_cost(seat: Seat) -> None:
    """From its trial, so that a slow newcomer is not seated with quick ones."""
    unplayed = Rating.objects.filter(entries__submission=seat.submission_id, games=0)
    unplayed.update(game_seconds=seat.game_seconds, start_seconds=seat.start_seconds)


def _suspend_if_failing(seat: Seat, match: Match) -> None:
    submission = Submission.objects.get(pk=seat.submission_id)
    recent = submission.seats.filter(match__counted=True).order_by("-match")
    games = faults = 0
    for played, faulted in recent.values_list("match__games", "faults")[:RECENT_GAMES]:
        games, faults = games + played, faults + faulted
        if games >= RECENT_GAMES:
            break
    failing = games >= FEWEST_GAMES_TO_SUSPEND and 2 * faults > games
    if failing and submission.status == Submission.Status.ACTIVE:
        kinds = Counter(
            fault["kind"]
            for game in match.results
            for fault in game["faults"]
            if game["seating"][fault["seat"]] == seat.entrant
        )
        reason = (
            f"It faulted in {faults} of its last {games} games, most lately with "
            f"'{kinds.most_common(1)[0][0]}' in match {match.pk}, where its owner can see why."
        )
        stand_down(submission, Submission.Status.SUSPENDED, reason)
