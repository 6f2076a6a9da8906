"""Keeping a short queue of the ladder matches that are most needed."""

from collections import Counter, defaultdict
from dataclasses import replace
from math import sqrt
from random import Random

from django.utils import timezone

from arena.ratings.matchmaking import (
    LEADERS,
    Contender,
    match_deals,
    match_seconds,
    neediest,
    seat_table,
)
from snowpit.bots.models import HOUSE_LANGUAGE, Submission
from snowpit.ladders.models import Season
from snowpit.matches.models import Match, Seat
from snowpit.matches.queue import queue_match, waiting
from snowpit.operations.selectors import live_workers, offered_languages
from snowpit.ratings.models import Entry

# Owners' shares are measured over this many of the latest ladder matches.
RECENT_MATCHES = 1000
# With this many waiting to be retried, something is broken that more matches will not mend.
MOST_AWAITING_RETRY = 20


def fill_queue() -> int:
    """Queue one match for each worker, so that each is chosen on fresh results. Gives how many."""
    queued = Match.objects.filter(status=Match.Status.QUEUED, purpose=Match.Purpose.LADDER)
    ready = waiting().filter(purpose=Match.Purpose.LADDER).count()
    room = live_workers().count() - ready
    if room <= 0 or queued.count() - ready >= MOST_AWAITING_RETRY:
        return 0
    planner = _Planner()
    return sum(planner.queue_one() for _ in range(room))


class _Planner:
    """A picture of every open ladder, kept current as matches are added to it."""

    def __init__(self) -> None:
        self._bots: dict[int, Contender] = {}
        self._seasons: dict[int, int] = {}
        self._submissions: dict[int, list[int]] = defaultdict(list)
        self._read_entries()
        self._spent: dict[int, float] = defaultdict(float)
        recent = Match.objects.filter(purpose=Match.Purpose.LADDER).order_by("-pk")
        for sponsor, seconds in recent.values_list("sponsor", "seconds")[:RECENT_MATCHES]:
            self._spent[sponsor] += seconds
        unplayed = Seat.objects.filter(match__status__in=["queued", "running"]).exclude(rating=None)
        for rating, _, deals, players in set(
            unplayed.values_list("rating", "match", "match__deals", "match__players")
        ):
            self._expect(rating, deals * players)

    def _read_entries(self) -> None:
        entries = Entry.objects.filter(
            listed=True,
            season__closed_at=None,
            season__ladder__is_open=True,
            submission__language__in=[HOUSE_LANGUAGE, *offered_languages()],
        )
        rows = entries.order_by("-rating__value").values_list(
            *("season", "submission", "submission__language", "rating", "rating__owner"),
            *("rating__games", "rating__margin", "rating__game_seconds", "rating__start_seconds"),
        )
        places = Counter[int]()
        for season, submission, language, rating, owner, games, margin, *costs in rows:
            places[season] += 1
            leader, house = places[season] <= LEADERS, language == HOUSE_LANGUAGE
            self._bots[rating] = Contender(rating, owner, games, margin, leader, house, *costs)
            self._seasons[rating] = season
            self._submissions[rating].append(submission)

    def _expect(self, rating: int, games: int) -> None:
        """Count games that are on their way, and the narrowing that they will bring."""
        if bot := self._bots.get(rating):
            total = bot.games + games
            margin = bot.margin and bot.margin * sqrt(bot.games / total)
            self._bots[rating] = replace(bot, games=total, margin=margin)

    def queue_one(self) -> bool:
        rng = Random()
        while bot := neediest(self._bots.values(), self._spent):
            season = Season.objects.select_related("ladder").get(pk=self._seasons[bot.id])
            field = [other for other in self._bots.values() if self._seasons[other.id] == season.pk]
            if table := seat_table(bot, field, season.ladder.players, rng):
                self._queue(season, table, [rng.choice(self._submissions[b.id]) for b in table])
                return True
            del self._bots[bot.id]
        return False

    def _queue(self, season: Season, table: list[Contender], submission_ids: list[int]) -> None:
        submissions = Submission.objects.in_bulk(submission_ids)
        deals = match_deals(table)
        match = queue_match(
            season.ladder,
            Match.Purpose.LADDER,
            [
                Seat(submission=submissions[pk], rating_id=bot.id)
                for pk, bot in zip(submission_ids, table, strict=True)
            ],
            season=season,
            deals=deals,
            sponsor_id=table[0].owner,
            seconds=match_seconds(table, deals),
            public_from=timezone.now(),
        )
        self._spent[table[0].owner] += match.seconds
        for rating in {bot.id for bot in table}:
            self._expect(rating, deals * len(table))
