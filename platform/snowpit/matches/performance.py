"""What a version's latest matches say about it: the time it takes, and the deals it plays worst."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from snowpit.accounts.models import Reader
from snowpit.bots.models import Submission
from snowpit.matches.models import Match, Seat
from snowpit.matches.selectors import visible_matches

RECENT_MATCHES = 12
ENOUGH_GAMES = 250
DEALS_SHOWN = 6


@dataclass(frozen=True)
class Play:
    """What one entrant made of one seat's cards. `index` is the game's place in its match."""

    entrant: int
    index: int
    rank: int
    score: int


@dataclass(frozen=True)
class BadDeal:
    match: int
    deal: int
    own: Play
    others: list[Play]
    """With the same cards, the best first."""

    @property
    def places_lost(self) -> float:
        return self.own.rank - fmean(play.rank for play in self.others)

    @property
    def points_apart(self) -> float:
        return abs(self.own.score - fmean(play.score for play in self.others))


@dataclass(frozen=True)
class Performance:
    games: int
    cpu_ms: float
    """In the mean game."""
    peak_memory: int
    worst_deals: list[BadDeal]


def performance(reader: Reader, submission: Submission) -> Performance | None:
    """None until it has played a rated match."""
    matches = visible_matches(reader).in_bulk(_recent_matches(submission))
    seats = list(submission.seats.filter(match__in=list(matches)))
    games = sum(matches[seat.match_id].games for seat in seats)
    if not games:
        return None
    deals = [deal for match in matches.values() for deal in bad_deals(match, seats)]
    return Performance(
        games,
        sum(seat.cpu_ms * matches[seat.match_id].games for seat in seats) / games,
        max(seat.peak_memory for seat in seats),
        sorted(deals, key=_badness, reverse=True)[:DEALS_SHOWN],
    )


def _recent_matches(submission: Submission) -> list[int]:
    latest = submission.seats.filter(match__counted=True).order_by("-match_id")
    recent: dict[int, int] = {}
    for match, games in latest.values_list("match", "match__games")[:RECENT_MATCHES]:
        if sum(recent.values()) < ENOUGH_GAMES:
            recent[match] = games
    return list(recent)


def bad_deals(match: Match, seats: Sequence[Seat]) -> Iterator[BadDeal]:
    """For each deal, the seat where the bot finished furthest behind the others who held it."""
    own = {seat.entrant for seat in seats if seat.match_id == match.pk}
    plays: dict[tuple[int, int], list[Play]] = defaultdict(list)
    for index, game in enumerate(match.results):
        # A fault has a cause of its own, and says nothing of the cards.
        faulted = {fault["seat"] for fault in game["faults"]}
        for seat, entrant in enumerate(game["seating"]):
            if seat not in faulted:
                play = Play(entrant, index, game["ranks"][seat], game["scores"][seat])
                plays[game["deal"], seat].append(play)

    by_deal: dict[int, list[BadDeal]] = defaultdict(list)
    for (deal, _), held in plays.items():
        others = sorted((play for play in held if play.entrant not in own), key=lambda p: p.rank)
        for play in held:
            if play.entrant in own and others:
                by_deal[deal].append(BadDeal(match.pk, deal, play, others))
    for found in by_deal.values():
        if (worst := max(found, key=_badness)).places_lost > 0:
            yield worst


def _badness(deal: BadDeal) -> tuple[float, float]:
    return deal.places_lost, deal.points_apart
