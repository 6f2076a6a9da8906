"""Tells people that a tournament's deadline is near, and that its results are out."""

from collections.abc import Iterable

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from snowpit.bots.ownership import playing_bots
from snowpit.notices.services import NEAR, tell_owners
from snowpit.tournaments.models import Entrant, Tournament


def remind_of_tournaments() -> None:
    """Its entrants, and whoever has a bot in play on its ladder and so could enter."""
    soon = (now := timezone.now()), now + NEAR
    near = Q(deadline__range=soon) | Q(extensions__deadline__range=soon)
    for tournament in Tournament.objects.filter(near, status=Tournament.Status.OPEN).distinct():
        playing = playing_bots().filter(ladder=tournament.ladder_id).values_list("owner", flat=True)
        later = dict(tournament.extensions.values_list("owner", "deadline"))
        deadlines = {
            owner: max(tournament.deadline, later.get(owner, tournament.deadline))
            for owner in (*playing, *_entered(tournament), *later)
        }
        for deadline in {each for each in deadlines.values() if now < each <= soon[1]}:
            _tell(
                tournament,
                [owner for owner, own in deadlines.items() if own == deadline],
                f"deadline/{deadline.timestamp()}",
                f"{tournament} takes entries and uploads until {tournament.in_words(deadline)}.",
            )


def tell_of_results(tournament: Tournament) -> None:
    is_out = tournament.status == Tournament.Status.FINISHED and not tournament.held_back
    if is_out and tournament.finished_at:
        key = f"results/{tournament.finished_at.timestamp()}"
        _tell(tournament, _entered(tournament), key, f"The results of {tournament} are out.")


def _entered(tournament: Tournament) -> list[int]:
    entrants = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    return list(entrants.values_list("owner", flat=True))


def _tell(tournament: Tournament, owners: Iterable[int], key: str, text: str) -> None:
    key, page = f"tournament/{tournament.pk}/{key}", reverse("tournament", args=[tournament.pk])
    tell_owners(owners, tournament.ladder.competition_id, key, text, page)
