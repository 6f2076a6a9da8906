"""Keeping a short queue of the ladder matches that are most needed.

A step reads a shortlist of bots and never the whole field, so it costs much the same on any site.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from math import sqrt
from random import Random

from django.db.models import Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from arena.ratings import matchmaking
from arena.ratings.elo import PROVISIONAL_GAMES
from arena.ratings.matchmaking import Contender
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
SHORTLIST = 100

_HOUSE = Q(submission__language=HOUSE_LANGUAGE)
# `Contender.need`, for all but the leaders, as the database can ask it.
_UNSETTLED = (
    Q(rating__margin=None)
    | Q(rating__games__lt=PROVISIONAL_GAMES)
    | Q(~_HOUSE, rating__margin__gt=matchmaking.MARGIN, rating__games__lt=matchmaking.MOST_GAMES)
    | Q(rating__margin__gt=matchmaking.HOUSE_MARGIN, rating__games__lt=matchmaking.MOST_HOUSE_GAMES)
)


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
    """The bots that may need games, kept current as matches are queued for them."""

    def __init__(self) -> None:
        self._in_play = Entry.objects.filter(
            listed=True,
            season__in=Season.objects.filter(closed_at=None, ladder__is_open=True),
            submission__language__in=[HOUSE_LANGUAGE, *offered_languages()],
        )
        self._seasons: dict[int, int] = {}
        self._submissions: dict[int, set[int]] = defaultdict(set)
        shortlist = self._read_shortlist()
        # An idle site stops here, and asks the database nothing more.
        self._spent = _seconds_by_owner() if shortlist else {}
        self._coming = _games_on_their_way() if shortlist else Counter[int]()
        self._shortlist = {bot.id: _expecting(bot, self._coming[bot.id]) for bot in shortlist}

    def _read_shortlist(self) -> list[Contender]:
        """Of the bots that need games: the newest, a sample of the rest, and the leaders."""
        unsettled = self._in_play.filter(_UNSETTLED)
        bots = self._read(unsettled.order_by("rating__games", "pk")[:SHORTLIST])
        if bots:
            bots |= self._read(unsettled.order_by("?")[:SHORTLIST])
        place = Window(RowNumber(), partition_by="season", order_by="-rating__value")
        leaders = self._in_play.annotate(place=place).filter(place__lte=matchmaking.LEADERS)
        bots |= self._read(self._in_play.filter(pk__in=leaders.values("pk")), leader=True)
        return [bot for bot in bots.values() if bot.need > 1]

    def _read(self, entries: QuerySet[Entry], leader: bool = False) -> dict[int, Contender]:
        bots = {}
        for season, submission, language, pk, owner, games, margin, *costs in entries.values_list(
            *("season", "submission", "submission__language", "rating", "rating__owner"),
            *("rating__games", "rating__margin", "rating__game_seconds", "rating__start_seconds"),
        ):
            house = language == HOUSE_LANGUAGE
            bots[pk] = Contender(pk, owner, games, margin, leader, house, *costs)
            self._seasons[pk] = season
            self._submissions[pk].add(submission)
        return bots

    def queue_one(self) -> bool:
        rng = Random()
        while bot := matchmaking.neediest(self._shortlist.values(), self._spent):
            season = Season.objects.select_related("ladder").get(pk=self._seasons[bot.id])
            if table := matchmaking.seat_table(
                bot, self._field(season), season.ladder.players, rng
            ):
                self._queue(season, table, rng)
                return True
            del self._shortlist[bot.id]
        return False

    def _field(self, season: Season) -> list[Contender]:
        """A random sample of the season's bots, and the house bots to fill any seats left."""
        entries = self._in_play.filter(season=season).order_by("?")
        field = self._read(entries[:SHORTLIST]) | self._read(entries.filter(_HOUSE))
        return [_expecting(bot, self._coming[bot.id]) for bot in field.values()]

    def _queue(self, season: Season, table: list[Contender], rng: Random) -> None:
        chosen = [rng.choice(list(self._submissions[bot.id])) for bot in table]
        submissions, deals = Submission.objects.in_bulk(chosen), matchmaking.match_deals(table)
        match = queue_match(
            season.ladder,
            Match.Purpose.LADDER,
            [
                Seat(submission=submissions[pk], rating_id=bot.id)
                for pk, bot in zip(chosen, table, strict=True)
            ],
            season=season,
            deals=deals,
            sponsor_id=table[0].owner,
            seconds=matchmaking.match_seconds(table, deals),
            public_from=timezone.now(),
        )
        self._spent[table[0].owner] += match.seconds
        for pk in {bot.id for bot in table}:
            self._coming[pk] += deals * len(table)
            if pk in self._shortlist:
                self._shortlist[pk] = _expecting(self._shortlist[pk], deals * len(table))


def _seconds_by_owner() -> dict[int, float]:
    spent: dict[int, float] = defaultdict(float)
    recent = Match.objects.filter(purpose=Match.Purpose.LADDER).order_by("-pk")
    for sponsor, seconds in recent.values_list("sponsor", "seconds")[:RECENT_MATCHES]:
        spent[sponsor] += seconds
    return spent


def _games_on_their_way() -> Counter[int]:
    unplayed = Seat.objects.filter(match__status__in=["queued", "running"]).exclude(rating=None)
    games = Counter[int]()
    for rating, _, deals, players in set(
        unplayed.values_list("rating", "match", "match__deals", "match__players")
    ):
        games[rating] += deals * players
    return games


def _expecting(bot: Contender, games: int) -> Contender:
    """The bot after that many more games, with its interval narrowed to match."""
    if not games:
        return bot
    total = bot.games + games
    return replace(bot, games=total, margin=bot.margin and bot.margin * sqrt(bot.games / total))
