"""Whose draft may play a match's deals again, and when."""

from django.utils import timezone

from arena.games import NoSuchGame
from snowpit.accounts.models import Reader
from snowpit.matches.models import Match, Seat

_TOURNAMENT_IS_OVER = ("finished", "cancelled")


def may_try(reader: Reader, match: Match) -> bool:
    """Whether to offer it on a replay's page."""
    if not reader.is_authenticated or match.purpose == Match.Purpose.PRACTICE:
        return False
    if not (match.ladder and match.ladder.is_open and own_seats(reader, match)):
        return False
    try:
        return why_not_again(match) is None
    except NoSuchGame:
        return False


def own_seats(reader: Reader, match: Match) -> list[Seat]:
    """Of a run, the draft's alone."""
    seats = match.seats.filter(submission__bot__owner__members=reader.pk or 0)
    is_run = match.purpose == Match.Purpose.PRACTICE
    return list(seats.filter(submission__bot__is_practice=is_run))


def why_not_again(match: Match) -> str | None:
    """It holds for staff too, who can see results that are held back."""
    if _is_secret(match):
        return f"The deals of {match} are still secret, so no draft can play them."
    ladder = match.ladder
    assert ladder
    played = (match.game, match.variant, match.players, match.rules)
    if played != (ladder.game, ladder.variant, ladder.players, ladder.game_rules.rules):
        return f"{match} was played by other rules than {ladder} has now."
    return None


def _is_secret(match: Match) -> bool:
    if not match.finished_at or match.sealed or match.purpose == Match.Purpose.MILESTONE:
        return True
    if match.purpose != Match.Purpose.TOURNAMENT:
        return False
    released = Match.objects.filter(pk=match.pk, public_from__lte=timezone.now())
    return not released.filter(table__tournament__status__in=_TOURNAMENT_IS_OVER).exists()
