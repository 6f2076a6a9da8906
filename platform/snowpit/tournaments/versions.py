"""Which version plays for an entrant."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from snowpit.bots.models import Submission
from snowpit.ratings.models import Rating
from snowpit.tournaments.models import Entrant, Tournament
from snowpit.tournaments.selectors import deadline_for


@dataclass(frozen=True)
class Receipt:
    entrant: Entrant
    submission: Submission | None
    deadline: datetime
    final: bool
    """Whether the tournament has started, so that nothing can change it."""


def on_time(tournament: Tournament) -> QuerySet[Submission]:
    """The uploads to its ladder that came by their owner's deadline."""
    extended = tournament.extensions.filter(
        owner=OuterRef("bot__owner"), deadline__gte=OuterRef("created_at")
    )
    uploads = Submission.objects.filter(bot__ladder=tournament.ladder_id).exclude(archive="")
    return uploads.filter(Q(created_at__lte=tournament.deadline) | Exists(extended))


def eligible(tournament: Tournament) -> QuerySet[Submission]:
    """Those of them that may play, the latest first."""
    barred = Rating.objects.filter(entries__submission=OuterRef("pk"), disqualified=True)
    passed = on_time(tournament).filter(~Exists(barred), passed=True, bot__disqualified=False)
    return passed.select_related("bot").order_by("-created_at", "-pk")


def chosen_versions(tournament: Tournament, entrants: Iterable[Entrant]) -> dict[int, Submission]:
    """By entrant's id: the pinned version, or else the latest. Those with none are left out."""
    by_owner = {entrant.owner_id: entrant for entrant in entrants}
    uploads = defaultdict(list)
    for upload in eligible(tournament).filter(bot__owner__in=by_owner):
        uploads[by_owner[upload.bot.owner_id]].append(upload)
    return {
        entrant.pk: next((each for each in own if each.pk == entrant.pinned_id), own[0])
        for entrant, own in uploads.items()
    }


def receipt_for(entrant: Entrant) -> Receipt:
    tournament = entrant.tournament
    final = tournament.status != Tournament.Status.OPEN
    version = (
        entrant.submission if final else chosen_versions(tournament, [entrant]).get(entrant.pk)
    )
    return Receipt(entrant, version, deadline_for(tournament, entrant.owner), final)
