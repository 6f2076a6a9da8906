"""Choosing the ladder matches that are most needed.

It reads a shortlist of bots and never the whole field, so it costs much the same on any site.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from math import sqrt
from random import Random

from django.db.models import BooleanField, Case, ExpressionWrapper, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from arena.house import EXPERT, MASTER
from arena.ratings import matchmaking
from arena.ratings.elo import PROVISIONAL_GAMES
from arena.ratings.matchmaking import Contender
from snowpit.bots.models import HOUSE_LANGUAGE, Submission
from snowpit.ladders.models import Season
from snowpit.matches import shares
from snowpit.matches.models import Match, Seat
from snowpit.matches.order import Priority
from snowpit.matches.queue import Draft, draft_match
from snowpit.operations.selectors import working_languages
from snowpit.ratings.models import Entry

SHORTLIST = 100

QUICK = Q(rating__game_seconds__gt=0, rating__game_seconds__lte=matchmaking.BEARABLE_GAME_SECONDS)
"""`priority_of`'s test of speed, as the database can ask it of an entry."""

_HOUSE = Q(submission__language=HOUSE_LANGUAGE)
_MASTER = Q(rating__digest__startswith=EXPERT) | Q(rating__digest__startswith=MASTER)
# `Contender.need`, for all but the leaders, as the database can ask it.
_UNSETTLED = Q(rating__fruitless__lt=matchmaking.MOST_FRUITLESS) & (
    Q(margin=None)
    | Q(rating__boss_to_play__isnull=False)
    | Q(rating__games__lt=matchmaking.HELD_GAMES)
    | Q(margin__gt=0, rating__games__lt=PROVISIONAL_GAMES)
    | Q(~_HOUSE, margin__gt=matchmaking.MARGIN, rating__games__lt=matchmaking.MOST_GAMES)
    | Q(margin__gt=matchmaking.HOUSE_MARGIN, rating__games__lt=matchmaking.MOST_HOUSE_GAMES)
)
# An upload is not kept playing for doubt that it shares with the whole field. The house is.
_MARGIN = Case(
    When(_HOUSE | Q(rating__own_margin=None), then="rating__margin"), default="rating__own_margin"
)


def priority_of(bot: Contender) -> Priority:
    """Of its next match. Newcomers have two lanes, or a class's slow ones would block the quick."""
    if bot.games or bot.house:
        return Priority.ROUTINE
    quick = 0 < bot.game_seconds <= matchmaking.BEARABLE_GAME_SECONDS
    return Priority.FIRST_RATED if quick else Priority.SLOW_FIRST_RATED


class Planner:
    """The bots that may need games, kept current as matches are drafted for them."""

    def __init__(self) -> None:
        self._in_play = Entry.objects.filter(
            listed=True,
            season__in=Season.objects.filter(closed_at=None, ladder__is_open=True),
            submission__language__in=[HOUSE_LANGUAGE, *working_languages()],
        )
        self._season_ids: dict[int, int] = {}
        self._submissions: dict[int, dict[int, str]] = defaultdict(dict)
        self._fields: dict[int, tuple[Season, dict[int, Contender]]] = {}
        self._rng = Random()
        shortlist = self._read_shortlist()
        # An idle site stops here, and asks the database nothing more.
        self._spent = _seconds_by_owner({bot.owner for bot in shortlist}) if shortlist else {}
        self._coming = _games_on_their_way() if shortlist else Counter[int]()
        self._shortlist = {bot.id: _expecting(bot, self._coming[bot.id]) for bot in shortlist}

    def draft(
        self, count: int, priority: Priority, except_for: Collection[int] = ()
    ) -> list[Draft]:
        """Up to `count` matches, for the bots that have that priority. Some owners sit out."""
        drafts: list[Draft] = []
        while len(drafts) < count:
            wanting = [
                bot
                for bot in self._shortlist.values()
                if priority_of(bot) == priority and bot.owner not in except_for
            ]
            if (bot := matchmaking.neediest(wanting, self._spent)) is None:
                break
            season, field = self._field(self._season_ids[bot.id])
            # A newcomer seated in another lane would wait there, or hold it up.
            lanes = (priority, Priority.ROUTINE)
            rivals = [other for other in field.values() if priority_of(other) in lanes]
            if table := matchmaking.seat_table(bot, rivals, season.ladder.players, self._rng):
                drafts.append(self._draft(season, table))
            else:
                del self._shortlist[bot.id]
        return drafts

    def _read_shortlist(self) -> list[Contender]:
        """Of the bots that need games: the newest, a sample of the rest, and the leaders."""
        unsettled = self._in_play.alias(margin=_MARGIN).filter(_UNSETTLED)
        bots = self._read(unsettled.order_by("rating__games", "pk")[:SHORTLIST])
        if len(bots) == SHORTLIST:
            quick_newcomers = unsettled.filter(QUICK, rating__games=0)
            bots |= self._read(quick_newcomers.order_by("pk")[:SHORTLIST])
            bots |= self._read(unsettled.order_by("?")[:SHORTLIST])
        place = Window(RowNumber(), partition_by="season", order_by="-rating__value")
        leaders = self._in_play.annotate(place=place).filter(place__lte=matchmaking.LEADERS)
        bots |= self._read(self._in_play.filter(pk__in=leaders.values("pk")), leader=True)
        return [bot for bot in bots.values() if bot.need > 1]

    def _read(self, entries: QuerySet[Entry], leader: bool = False) -> dict[int, Contender]:
        bots = {}
        for season, submission, language, pk, owner, games, margin, *rest in entries.values_list(
            *("season", "submission", "submission__language", "rating", "rating__owner"),
            *("rating__games", _MARGIN, "rating__game_seconds", "rating__start_seconds"),
            *("rating__boss_to_play", ExpressionWrapper(_MASTER, BooleanField())),
            "rating__fruitless",
        ):
            house = language == HOUSE_LANGUAGE
            bots[pk] = Contender(pk, owner, games, margin, leader, house, *rest)
            self._season_ids[pk] = season
            self._submissions[pk][submission] = language
        return bots

    def _field(self, season_id: int) -> tuple[Season, dict[int, Contender]]:
        """A random sample of the season's bots, and the house bots to fill any seats left."""
        if season_id not in self._fields:
            entries = self._in_play.filter(season=season_id).order_by("?")
            field = self._read(entries[:SHORTLIST]) | self._read(entries.filter(_HOUSE))
            self._fields[season_id] = (
                Season.objects.select_related("ladder").get(pk=season_id),
                {pk: _expecting(bot, self._coming[pk]) for pk, bot in field.items()},
            )
        return self._fields[season_id]

    def _draft(self, season: Season, table: list[Contender]) -> Draft:
        sponsor, deals = table[0], matchmaking.match_deals(table)
        seconds = matchmaking.match_seconds(table, deals)
        self._spent[sponsor.owner] += seconds
        for bots in (self._shortlist, self._fields[season.pk][1]):
            for pk in {bot.id for bot in table} & bots.keys():
                bots[pk] = _expecting(bots[pk], deals * len(table))
        return draft_match(
            season.ladder,
            Match.Purpose.LADDER,
            [self._seat(bot) for bot in table],
            season=season,
            deals=deals,
            priority=priority_of(sponsor),
            sponsor_id=sponsor.owner,
            seconds=seconds,
            public_from=timezone.now(),
        )

    def _seat(self, bot: Contender) -> Seat:
        """The same files may play under several of an owner's names, with one rating."""
        pk, language = self._rng.choice(list(self._submissions[bot.id].items()))
        return Seat(submission=Submission(pk=pk, language=language), rating_id=bot.id)


def _seconds_by_owner(owners: set[int]) -> dict[int, float]:
    """What each has used lately, and what its unfinished ladder matches are expected to use."""
    used = shares.used_lately([shares.share_key(owner) for owner in owners])
    spent = {owner: used[shares.share_key(owner)] for owner in owners}
    coming = Match.objects.filter(status__in=["queued", "running"], purpose=Match.Purpose.LADDER)
    for sponsor, seconds in coming.values_list("sponsor", "seconds"):
        if sponsor in spent:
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
