"""Voiding a match, together with whatever event it belongs to."""

from django.db import transaction

from snowpit.accounts.models import User
from snowpit.classes.models import Series
from snowpit.classes.runner import MilestoneRunner
from snowpit.errors import Refused
from snowpit.matches import rulings
from snowpit.matches.models import Match
from snowpit.organising.consequences import of_voiding
from snowpit.tournaments.models import Table, Tournament
from snowpit.tournaments.runner import TournamentRunner


def why_not_void(match: Match) -> str | None:
    if reason := rulings.why_not_void(match):
        return reason
    table = Table.objects.filter(match=match).first()
    if table and table.tournament.status == Tournament.Status.CANCELLED:
        return f"{table.tournament} was cancelled, so its tables cannot be played again."
    if match.purpose == Match.Purpose.MILESTONE:
        for seat in match.seats.select_related("submission__bot"):
            if not (seat.submission.is_house or seat.submission.archive):
                return f"{seat} went with its owner's account, so this cannot be played again."
    return None


@transaction.atomic
def void(match: Match, by: User, reason: str) -> list[str]:
    """Gives what follows from it, in words."""
    if match.ladder:
        match.ladder.lock()
    match.refresh_from_db()
    if refusal := why_not_void(match):
        raise Refused(refusal)
    consequences = of_voiding(match)
    rulings.void_match(match, by, reason)
    if table := Table.objects.filter(match=match).first():
        TournamentRunner(table.tournament).advance()
    if series := Series.objects.filter(matches=match).first():
        MilestoneRunner(series.milestone).advance()
    return consequences
