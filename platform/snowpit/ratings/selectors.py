from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec
from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from arena.ratings.export import Heading, Listed, MatchResult
from snowpit.ladders.models import Season
from snowpit.matches.models import Match, Seat
from snowpit.ratings.bosses import House
from snowpit.ratings.models import Entry, HeadToHead, Rating

# A version with no games has only the starting rating, which has earned it no place.
BEST_FIRST = (
    ExpressionWrapper(Q(rating__games=0), BooleanField()).asc(),
    F("rating__value").desc(),
)


def standings(season: Season, words: str = "") -> QuerySet[Entry]:
    """Its listed entries, best first; given `words`, only those with such a bot or owner."""
    entries = season.entries.filter(listed=True).select_related("rating", "submission__bot__owner")
    if words:
        named = Q(submission__bot__name__icontains=words)
        entries = entries.filter(named | Q(submission__bot__owner__name__icontains=words))
    return entries.order_by(*BEST_FIRST, "pk")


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


def opponents(rating: Rating) -> QuerySet[Entry]:
    """The bots in the standings that it has met, the strongest first."""
    met = HeadToHead.objects.exclude(wins=0, ties=0, losses=0)
    earlier, later = met.filter(second=rating), met.filter(first=rating)
    entries = Entry.objects.filter(
        Q(rating__in=earlier.values("first")) | Q(rating__in=later.values("second")), listed=True
    )
    return entries.select_related("rating", "submission__bot__owner").order_by(
        "-rating__value", "pk"
    )


def head_to_head(rating: Rating, among: Iterable[Entry] | None = None) -> list[Record]:
    """Against all of its `opponents`, or against one page of them."""
    met = list(opponents(rating) if among is None else among)
    others, totals = [entry.rating_id for entry in met], {}
    pairs = Q(first=rating, second__in=others) | Q(first__in=others, second=rating)
    for row in HeadToHead.objects.filter(pairs):
        if row.first_id == rating.pk:
            totals[row.second_id] = (row.wins, row.ties, row.losses)
        else:
            totals[row.first_id] = (row.losses, row.ties, row.wins)
    return [Record(entry, *totals[entry.rating_id]) for entry in met]


def exported_results(season: Season) -> Iterator[bytes]:
    """The lines of a file from which `snowpit standings` recomputes the table."""
    counted = season.matches.filter(counted=True).order_by("pk")
    # Fixed first, so that the heading's count holds while more results come in.
    ids = list(counted.values_list("pk", flat=True))
    entries = season.entries.filter(listed=True).select_related("submission__bot__owner")
    house = House(season)
    scale = house.scale()
    heading = Heading(
        format=1,
        ladder=season.ladder.slug,
        season=season.number,
        players=season.ladder.players,
        anchor=scale.anchor,
        disqualified=list(season.ratings.filter(disqualified=True).values_list("pk", flat=True)),
        listed=[_listed(entry) for entry in entries.order_by("pk")],
        matches=len(ids),
        house=list(scale.house),
        held=dict(scale.held),
        bosses=house.bosses(),
    )
    yield msgspec.json.encode(heading) + b"\n"
    for start in range(0, len(ids), 200):
        batch = ids[start : start + 200]
        tables: dict[int, list[int]] = {pk: [] for pk in batch}
        for pk, rating in Seat.objects.filter(match__in=batch).values_list("match", "rating"):
            tables[pk].append(rating)
        for match in Match.objects.filter(pk__in=batch).order_by("pk"):
            table, ranks = tables[match.pk], match.ranks_by_entrant()
            result = MatchResult(
                match.pk, match.seed, match.seed_hash, table, ranks, match.fingerprints(table)
            )
            yield msgspec.json.encode(result) + b"\n"


def _listed(entry: Entry) -> Listed:
    bot = entry.submission.bot
    return Listed(entry.rating_id, bot.name, bot.owner.name, entry.submission.version)
