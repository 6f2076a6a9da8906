"""A season's house bots: which are held, which are bosses, and how others fare against them."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from arena.ratings.gaps import Setting, held_ratings, read_gaps
from arena.ratings.leagues import OPENED_BY, Boss, Duel, Duels
from arena.ratings.pairs import Pair
from arena.ratings.scale import Scale
from snowpit.accounts.models import Owner
from snowpit.ladders.models import Season
from snowpit.ratings.counting import revise
from snowpit.ratings.models import Entry, HeadToHead, Rating


def appoint_bosses(season: Season) -> None:
    """Take up the house bots in play and their gaps. The caller holds the ladder's lock.

    One that has gone stays held, and stays a boss unless another version has taken its place.
    """
    ladder, game = season.ladder, season.ladder.game_rules
    held = held_ratings(read_gaps(game), Setting.of(game, ladder.players, ladder.variant))
    listed = _house(season).filter(entries__listed=True).values_list("digest", flat=True)
    in_play = {_name(digest): digest for digest in listed}
    for rating in _house(season):
        before = rating.held, rating.is_boss
        rating.held = held.get(rating.digest, rating.held)
        if digest := in_play.get(_name(rating.digest)):
            rating.is_boss = rating.digest == digest
        if (rating.held, rating.is_boss) != before:
            rating.save(update_fields=["held", "is_boss"])
            revise(season.pk)


def scale_of(season: Season) -> Scale:
    rows = list(_house(season).order_by("pk").values_list("pk", "digest", "held"))
    anchor = next((pk for pk, digest, _ in rows if digest == season.anchor), 0)
    held = {pk: rating for pk, _, rating in rows if rating is not None}
    return Scale(season.ladder.players, anchor, held, [pk for pk, _, _ in rows])


def bosses_of(season: Season) -> list[Boss]:
    """Weakest first."""
    rows = season.ratings.filter(is_boss=True).values_list("digest", "pk")
    ids = {_name(digest): pk for digest, pk in rows}
    return [Boss(ids[name], name, league) for name, league in OPENED_BY.items() if name in ids]


def duels_of(season: Season, only: Rating | None = None) -> Duels:
    duels = Duels(bosses_of(season))
    ids = [boss.rating_id for boss in duels.bosses]
    if only:
        met = Q(first=only, second__in=ids) | Q(first__in=ids, second=only)
    else:
        met = Q(first__in=ids) | Q(second__in=ids)
    rows = HeadToHead.objects.filter(met).values_list(
        *("first", "second", "matches_won", "matches_tied", "matches_lost"), F("wins") - F("losses")
    )
    for *matches, lead in rows:
        duels.add(Pair(*matches), lead)
    return duels


def bosses_in_play(season: Season) -> QuerySet[Entry]:
    return season.entries.filter(listed=True, rating__is_boss=True)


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
    duels = duels_of(entry.season, only=rating)
    playing = bosses_in_play(entry.season).select_related("rating", "submission__bot")
    entries = {each.rating_id: each for each in playing}
    for boss in duels.ahead(rating.pk):
        if found := entries.get(boss.rating_id):
            above = round(found.rating.value - rating.value)
            return NextBoss(found, boss.opens, duels.against(rating.pk, boss), above)
    return None


def _house(season: Season) -> QuerySet[Rating]:
    return season.ratings.filter(owner__kind=Owner.Kind.HOUSE)


def _name(digest: str) -> str:
    return digest.partition("@")[0]
