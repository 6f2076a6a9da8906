"""What an organiser does. The caller has found the ladder through `organised_ladders`."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from snowpit.accounts.models import Owner, User
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder
from snowpit.matches import rulings
from snowpit.tournaments import starting, tables
from snowpit.tournaments.models import Table, Tournament
from snowpit.tournaments.runner import TournamentRunner
from snowpit.tournaments.selectors import last_deadline
from snowpit.tournaments.sizing import rehearse_draw
from snowpit.tournaments.telling import tell_of_results

Status = Tournament.Status

SETTINGS = [
    *("title", "description", "format", "entry", "top", "time_zone", "deadline", "starts_at"),
    *("budget_minutes", "deals", "held_back"),
]


def announce(ladder: Ladder, settings: Mapping[str, Any]) -> Tournament:
    fixed = {"ladder": ladder, "rules": ladder.game_rules.rules, **ladder.conditions()}
    return _saved(Tournament(**fixed), settings)


@transaction.atomic
def change(tournament: Tournament, settings: Mapping[str, Any]) -> None:
    _require(tournament, "changed", Status.OPEN)
    qualifying = (tournament.entry, tournament.top, tournament.deadline)
    _saved(tournament, settings)
    if qualifying != (tournament.entry, tournament.top, tournament.deadline):
        tournament.qualified_at = None
    tournament.notice = ""
    tournament.save()


def _saved(tournament: Tournament, settings: Mapping[str, Any]) -> Tournament:
    before = (tournament.entry, tournament.deadline)
    for name in settings.keys() & set(SETTINGS):
        setattr(tournament, name, settings[name])
    try:
        tournament.full_clean()
    except ValidationError as error:
        problems = (f"{name}: {said[0]}" for name, said in error.message_dict.items())
        raise Refused(" ".join(problems)) from None
    if (tournament.entry, tournament.deadline) != before:
        _check_time_to_sign_up(tournament)
    tournament.save()
    return tournament


def _check_time_to_sign_up(tournament: Tournament) -> None:
    """Once it has entrants, a past deadline is a way to close the entries."""
    has_entrants = tournament.pk and tournament.entrants.exists()
    is_past = tournament.deadline <= timezone.now()
    if tournament.entry == Tournament.Entry.SIGN_UP and is_past and not has_entrants:
        raise Refused(
            f"The deadline, {tournament.in_words(tournament.deadline)}, has passed, so nobody "
            "could sign up. Choose a later one, or take the entrants from the standings."
        )


@transaction.atomic
def extend(tournament: Tournament, owner: Owner, deadline: datetime | None) -> None:
    """Give one owner a later deadline, or with None take it back."""
    _require(tournament, "given an extension", Status.OPEN)
    if deadline is None:
        tournament.extensions.filter(owner=owner).delete()
    elif deadline <= tournament.deadline:
        usual = tournament.in_words(tournament.deadline)
        raise Refused(f"An extension must end after the deadline, {usual}.")
    else:
        tournament.extensions.update_or_create(owner=owner, defaults={"deadline": deadline})


def start(tournament: Tournament) -> None:
    """Close the entries now, and begin as soon as the uploads in hand have had their trials."""
    rehearse_draw(tournament)
    _start(tournament)


@transaction.atomic
def _start(tournament: Tournament) -> None:
    _require(tournament, "started", Status.OPEN)
    tournament.starts_at = now = timezone.now()
    tournament.deadline = min(tournament.deadline, now)
    tournament.save()
    if last_deadline(tournament) > now or not starting.awaits_trials(tournament):
        starting.start(tournament)
    TournamentRunner(tournament).advance()


@transaction.atomic
def pause(tournament: Tournament) -> None:
    """Matches in play finish, and no other begins."""
    _require(tournament, "paused", Status.RUNNING)
    _become(tournament, Status.PAUSED)
    tables.park(tournament)


@transaction.atomic
def resume(tournament: Tournament) -> None:
    _require(tournament, "resumed", Status.PAUSED)
    _become(tournament, Status.RUNNING)
    tables.unpark(tournament)


@transaction.atomic
def cancel(tournament: Tournament) -> None:
    """For good. What has been played stays on show."""
    _require(tournament, "cancelled", Status.OPEN, Status.RUNNING, Status.PAUSED)
    _become(tournament, Status.CANCELLED)
    TournamentRunner(tournament).cancel()
    if tournament.started_at:
        tables.take_results(tournament)
        tables.review(tournament)


@transaction.atomic
def release(tournament: Tournament) -> None:
    """Show everyone the results so far, and the rest as they come."""
    tournament.lock()
    if not tournament.held_back:
        raise Refused(f"The results of {tournament} are not held back.")
    tournament.held_back = False
    tournament.save(update_fields=["held_back"])
    tables.matches_of(tournament).update(public_from=timezone.now())
    tell_of_results(tournament)


@transaction.atomic
def retry(tournament: Tournament) -> None:
    """Queue again the matches that were set aside after errors of ours."""
    _require(tournament, "retried", Status.RUNNING)
    if not TournamentRunner(tournament).retry():
        raise Refused(f"No match of {tournament} has been set aside.")


@transaction.atomic
def void(table: Table, by: User, reason: str) -> None:
    """Annul its match. The same table then plays again, on new deals."""
    tournament = table.tournament
    _require(tournament, "replayed", Status.RUNNING, Status.PAUSED, Status.FINISHED)
    table.refresh_from_db()
    if table.match is None or table.struck:
        raise Refused(f"{table} has no match that counts.")
    rulings.void_match(table.match, by, reason)
    TournamentRunner(tournament).advance()


ACTIONS = {each.__name__: each for each in (start, pause, resume, cancel, release, retry)}


def _require(tournament: Tournament, done: str, *statuses: Tournament.Status) -> None:
    tournament.lock()
    if tournament.status not in statuses:
        raise Refused(f"{tournament} is {tournament.status}, so it cannot be {done}.")


def _become(tournament: Tournament, status: Tournament.Status) -> None:
    tournament.status, tournament.notice = status, ""
    tournament.save(update_fields=["status", "notice"])
