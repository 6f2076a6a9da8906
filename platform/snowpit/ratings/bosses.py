"""A season's house bots: which are held, which are bosses, and how others fare against them."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from arena.ratings.gaps import Setting, held_ratings, read_gaps
from arena.ratings.leagues import OPENED_BY, Boss, Duel, Duels
from arena.ratings.pairs import Pair
from arena.ratings.scale import Scale
from snowpit.accounts.models import Owner
from snowpit.ladders.models import Season
from snowpit.ratings.counting import revise
from snowpit.ratings.models import Entry, HeadToHead, Rating


class House:
    """The ratings of every house bot that has been in the season, read once."""

    def __init__(self, season: Season) -> None:
        listed = Entry.objects.filter(rating=OuterRef("pk"), listed=True)
        own = season.ratings.filter(owner__kind=Owner.Kind.HOUSE)
        self.season = season
        self.ratings = list(own.annotate(listed=Exists(listed)).order_by("pk"))
        self.in_play = [rating for rating in self.ratings if rating.listed]

    def scale(self) -> Scale:
        ids = {rating.digest: rating.pk for rating in self.ratings}
        held = {rating.pk: rating.held for rating in self.ratings if rating.held is not None}
        anchor = ids.get(self.season.anchor, 0)
        return Scale(self.season.ladder.players, anchor, held, list(ids.values()))

    def bosses(self) -> list[Boss]:
        """Weakest first."""
        ids = {_name(rating): rating.pk for rating in self.ratings if rating.is_boss}
        return [Boss(ids[name], name, league) for name, league in OPENED_BY.items() if name in ids]

    def duels(self, only: Rating | None = None) -> Duels:
        duels = Duels(self.bosses())
        ids = [boss.rating_id for boss in duels.bosses]
        if only:
            met = Q(first=only, second__in=ids) | Q(first__in=ids, second=only)
        else:
            met = Q(first__in=ids) | Q(second__in=ids)
        counts = ("first", "second", "matches_won", "matches_tied", "matches_lost")
        rows = HeadToHead.objects.filter(met).values_list(
            *counts, "wins", "ties", "losses", "repeats"
        )
        for *matches, wins, ties, losses, repeats in rows:
            duels.add(pair := Pair(*matches), wins - losses)
            if repeats:
                duels.discount(pair.first, pair.second, repeats / (wins + ties + losses))
        return duels


def appoint_bosses(season: Season) -> None:
    """Take up the house bots in play and their gaps. The caller holds the ladder's lock.

    One that has gone stays held, and stays a boss unless another version has taken its place.
    """
    ladder, game, house = season.ladder, season.ladder.game_rules, House(season)
    held = held_ratings(read_gaps(game), Setting.of(game, ladder.players, ladder.variant))
    in_play = {_name(rating): rating for rating in house.in_play}
    before = [(rating.held, rating.is_boss) for rating in house.ratings]
    for rating in house.ratings:
        rating.held = held.get(rating.digest, rating.held)
        if playing := in_play.get(_name(rating)):
            rating.is_boss = rating == playing
    if [(rating.held, rating.is_boss) for rating in house.ratings] != before:
        Rating.objects.bulk_update(house.ratings, ["held", "is_boss"])
        revise(season.pk)


@dataclass(frozen=True)
class NextBoss:
    entry: Entry
    opens: str
    duel: Duel
    points_above: int
    """How far the boss's rating is above the bot's."""

    @property
    def points_apart(self) -> int:
        return abs(self.points_above)


def next_boss(entry: Entry) -> NextBoss | None:
    """The weakest in play that it has yet to beat, if it is an upload in a league."""
    rating = entry.rating
    if not rating.league or rating.is_boss:
        return None
    house = House(entry.season)
    duels = house.duels(only=rating)
    playing = Entry.objects.filter(rating__in=house.in_play, listed=True)
    entries = {each.rating_id: each for each in playing.select_related("rating", "submission__bot")}
    for boss in duels.ahead(rating.pk):
        if found := entries.get(boss.rating_id):
            above = round(found.rating.value - rating.value)
            return NextBoss(found, boss.opens, duels.against(rating.pk, boss), above)
    return None


def _name(rating: Rating) -> str:
    return rating.digest.partition("@")[0]
