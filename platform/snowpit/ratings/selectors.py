from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import Rank

from arena.ratings.export import Heading, Listed, MatchResult
from snowpit.accounts.models import Owner
from snowpit.ladders.models import Season
from snowpit.matches.models import Match, Seat
from snowpit.ratings.models import Entry, HeadToHead, Rating


def standings(season: Season) -> QuerySet[Any]:
    """Its listed entries, best first, each with a `rank`."""
    entries = season.entries.filter(listed=True).select_related("rating", "submission__bot__owner")
    ranked = entries.annotate(rank=Window(Rank(), order_by=F("rating__value").desc()))
    return ranked.order_by("-rating__value", "pk")


def anchor_id(season: Season) -> int:
    anchor = season.ratings.filter(owner__kind=Owner.Kind.HOUSE, digest=season.anchor)
    return anchor.values_list("pk", flat=True).first() or 0


@dataclass(frozen=True)
class Record:
    """How a bot has done against one opponent."""

    opponent: Entry
    wins: int
    ties: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.ties / 2) / self.games


def head_to_head(rating: Rating) -> list[Record]:
    """Against each bot in the standings that it has met, the strongest first."""
    totals = {}
    for row in HeadToHead.objects.filter(Q(first=rating) | Q(second=rating)):
        if row.first_id == rating.pk:
            totals[row.second_id] = (row.wins, row.ties, row.losses)
        else:
            totals[row.first_id] = (row.losses, row.ties, row.wins)
    met = standings(rating.season).filter(rating__in=[pk for pk in totals if any(totals[pk])])
    return [Record(entry, *totals[entry.rating_id]) for entry in met]


def exported_results(season: Season) -> Iterator[bytes]:
    """The lines of a file from which `snowpit standings` recomputes the table."""
    counted = season.matches.filter(counted=True).order_by("pk")
    # Fixed first, so that the heading's count holds while more results come in.
    ids = list(counted.values_list("pk", flat=True))
    entries = season.entries.filter(listed=True).select_related("submission__bot__owner")
    heading = Heading(
        format=1,
        ladder=season.ladder.slug,
        season=season.number,
        players=season.ladder.players,
        anchor=anchor_id(season),
        disqualified=list(season.ratings.filter(disqualified=True).values_list("pk", flat=True)),
        listed=[_listed(entry) for entry in entries.order_by("pk")],
        matches=len(ids),
    )
    yield msgspec.json.encode(heading) + b"\n"
    for start in range(0, len(ids), 200):
        batch = ids[start : start + 200]
        tables: dict[int, list[int]] = {pk: [] for pk in batch}
        for pk, rating in Seat.objects.filter(match__in=batch).values_list("match", "rating"):
            tables[pk].append(rating)
        for match in Match.objects.filter(pk__in=batch).order_by("pk"):
            table, ranks = tables[match.pk], match.ranks_by_entrant()
            result = MatchResult(match.pk, match.seed, match.seed_hash, table, ranks)
            yield msgspec.json.encode(result) + b"\n"


def _listed(entry: Entry) -> Listed:
    bot = entry.submission.bot
    return Listed(entry.rating_id, bot.name, bot.owner.name, entry.submission.version)
