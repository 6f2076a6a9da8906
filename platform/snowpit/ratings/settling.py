"""Running the fit over a season's totals, and storing what it finds."""

from collections.abc import Mapping
from itertools import chain
from math import inf
from typing import NamedTuple

import numpy as np
from django.db import connection, transaction
from django.db.models import F

from arena.ratings.lopsided import lopsided_owners
from arena.ratings.pairs import Pair, Totals, discounted
from arena.ratings.scale import UNRATED, Fitted, rate
from snowpit.accounts.models import Owner
from snowpit.ladders.models import Season
from snowpit.operations.models import Flag
from snowpit.ratings.bosses import House
from snowpit.ratings.models import Rating, RatingPoint

# A history gets a point when the games have grown by a tenth, or the rating has moved this far.
CHARTED_MOVE = 10
_CHARTED = ("charted_games", "charted_value")
_SETTLED = (*_CHARTED, "value", "margin", "own_margin", "league", "boss_to_play_id")


class _Placing(NamedTuple):
    league: str = ""
    boss_to_play: int | None = None


def settle_changed_seasons() -> None:
    changed = Season.objects.filter(closed_at=None, fitted_revision__lt=F("revision"))
    for season in changed.select_related("ladder"):
        settle(season)


def settle(season: Season) -> None:
    """Fit the ratings and store them. The fit holds no lock; a new result asks for another."""
    revision = season.revision
    pairs, house = _totals(season), House(season)
    estimates = rate(pairs, house.scale())
    leagues = _leagues(season, house, estimates)

    with transaction.atomic(savepoint=False):
        season.ladder.lock()
        behind = Season.objects.filter(pk=season.pk, closed_at=None, fitted_revision__lte=revision)
        if behind.update(fitted_revision=revision):
            _store(season, estimates, leagues)
    _flag_lopsided(season, pairs, estimates)


def _totals(season: Season) -> Totals:
    rows = season.head_to_heads.values_list("first", "second", "wins", "ties", "losses", "repeats")
    # Straight from the cursor, since the ORM would take longer over them than the fit does.
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        batches = iter(lambda: cursor.fetchmany(2000), [])
        counts = np.fromiter(chain.from_iterable(chain.from_iterable(batches)), np.int64)
    columns = counts.reshape(-1, len(Pair._fields) + 1)
    totals = discounted(columns[:, :-1], columns[:, -1])
    barred = list(season.ratings.filter(disqualified=True).values_list("pk", flat=True))
    return totals[~np.isin(totals[:, :2], barred).any(axis=1)] if barred else totals


def _leagues(season: Season, house: House, estimates: Mapping[int, Fitted]) -> dict[int, _Placing]:
    duels, own = house.duels(), {rating.pk for rating in house.ratings}
    playing = [rating.pk for rating in house.in_play]
    # Nobody skips ahead to a boss that has no rating yet.
    bosses = {pk: estimates[pk].rating if pk in estimates else inf for pk in playing}
    found = {}
    for pk, games in season.ratings.values_list("pk", "games"):
        challenges = pk in estimates and pk not in own
        boss = duels.to_play(pk, estimates[pk].rating, bosses) if challenges else None
        found[pk] = _Placing(duels.league(pk, games) or "", boss.rating_id if boss else None)
    return found


def _store(
    season: Season, estimates: Mapping[int, Fitted], leagues: Mapping[int, _Placing]
) -> None:
    changed: list[tuple[float | str | None, ...]] = []
    points = []
    rows = season.ratings.values_list("pk", "games", *_SETTLED)
    for pk, games, charted_games, charted_value, *old in rows:
        value, margin, _ = fitted = estimates.get(pk, UNRATED)
        new = [*fitted, *leagues.get(pk, _Placing())]
        grown = games > 1.1 * charted_games
        if margin is not None and (grown or abs(value - charted_value) >= CHARTED_MOVE):
            points.append(RatingPoint(rating_id=pk, games=games, value=value, margin=margin))
            changed.append((games, value, *new, pk))
        elif new != old:
            changed.append((charted_games, charted_value, *new, pk))
    # Every rating may have moved, and the ORM would hold the lock ten times as long.
    columns = ", ".join(f"{name} = %s" for name in _SETTLED)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Rating._meta.db_table} SET {columns} WHERE id = %s", changed)
    RatingPoint.objects.bulk_create(points)


def _flag_lopsided(season: Season, pairs: Totals, estimates: Mapping[int, Fitted]) -> None:
    owners = dict(season.ratings.exclude(owner__kind=Owner.Kind.HOUSE).values_list("pk", "owner"))
    ratings = {pk: estimate.rating for pk, estimate in estimates.items()}
    for (first, second), met in lopsided_owners(pairs, ratings, owners).items():
        names = Owner.objects.in_bulk([first, second])
        Flag.raise_once(
            f"lopsided/{season.pk}/{first}/{second}",
            season.ladder_id,
            f"{names[first]} scored {met.points / met.games:.0%} against {names[second]} over "
            f"{met.games} games, where their ratings predict {met.expected / met.games:.0%}.",
        )
