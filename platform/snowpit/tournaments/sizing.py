"""How large a tournament can be, from what its bots cost and the workers that are up."""

from dataclasses import dataclass

from arena.tournaments import Cost, Plan, Record, count_matches, draw, fit_plan, plan_seconds
from snowpit.bots.models import Submission
from snowpit.matches.models import Match, Seat
from snowpit.matches.order import EVENTS_SHARE
from snowpit.operations.selectors import live_workers
from snowpit.ratings.models import Entry, Rating
from snowpit.tournaments.models import Entrant, Tournament
from snowpit.tournaments.qualifying import qualifiers
from snowpit.tournaments.versions import chosen_versions

# What a seat costs the referee in a game, and a guess at a start, which no trial measures.
REFEREE_SECONDS = 0.002
START_SECONDS = 0.05


@dataclass(frozen=True)
class Size:
    plan: Plan
    matches: int
    seconds: float
    """Of one worker."""

    @property
    def minutes(self) -> int:
        return minutes_for(self.seconds)


def minutes_for(seconds: float) -> int:
    """On the clock, with the workers that are up."""
    return max(1, round(seconds / _workers_at_hand() / 60))


def _workers_at_hand() -> float:
    return max(1, live_workers().count()) * EVENTS_SHARE


def forecast(tournament: Tournament) -> Size | None:
    """Its size, were it to start now. It changes nothing."""
    if tournament.has_yet_to_qualify:
        versions = list(qualifiers(tournament).values())
    else:
        entered = tournament.entrants.filter(status=Entrant.Status.ENTERED)
        versions = list(chosen_versions(tournament, entered).values())
    return size_for(tournament, versions) if len(versions) > 1 else None


def rehearse_draw(tournament: Tournament) -> None:
    """Call it before taking the lock. The slow part of the first draw is then remembered."""
    if tournament.status == Tournament.Status.OPEN and (size := forecast(tournament)):
        draw(size.plan, Record())


def size_for(tournament: Tournament, versions: list[Submission]) -> Size:
    costs, house = _costs(versions), Cost(REFEREE_SECONDS)
    minutes = tournament.budget_minutes
    plan = fit_plan(
        tournament.format_name,
        costs,
        tournament.players,
        tournament.lot,
        budget=minutes and minutes * 60 * _workers_at_hand(),
        deals=tournament.deals,
        house=house,
    )
    return Size(plan, count_matches(plan), plan_seconds(plan, costs, house))


def latest_ratings(versions: list[Submission]) -> dict[int, Rating]:
    """By submission, from the latest season in which it has played."""
    entries = Entry.objects.filter(submission__in=versions, rating__games__gt=0)
    latest_last = entries.select_related("rating").order_by("season_id")
    return {entry.submission_id: entry.rating for entry in latest_last}


def _costs(versions: list[Submission]) -> list[Cost]:
    """As measured on the ladder, or else in the trial."""
    ratings = latest_ratings(versions)
    trials = Seat.objects.filter(submission__in=versions, match__purpose=Match.Purpose.TRIAL)
    trial_ms = dict(trials.values_list("submission", "cpu_ms"))
    return [
        Cost(rating.game_seconds + REFEREE_SECONDS, rating.start_seconds)
        if (rating := ratings.get(version.pk))
        else Cost(trial_ms.get(version.pk, 0) / 1000 + REFEREE_SECONDS, START_SECONDS)
        for version in versions
    ]
