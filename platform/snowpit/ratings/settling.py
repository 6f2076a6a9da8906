"""Running the fit over a season's totals, and storing what it finds."""

from collections.abc import Mapping

import numpy as np
from django.db import connection, transaction
from django.db.models import F

from arena.ratings.elo import START
from arena.ratings.fit import Estimate, fit
from arena.ratings.lopsided import lopsided_owners
from arena.ratings.pairs import Totals, as_totals
from snowpit.accounts.models import Owner
from snowpit.ladders.models import Season
from snowpit.operations.models import Flag
from snowpit.ratings.models import Rating, RatingPoint
from snowpit.ratings.selectors import anchor_id

# A history gets a point when the games have grown by a tenth, or the rating has moved this far.
CHARTED_MOVE = 10
_SETTLED = ("value", "margin", "charted_games", "charted_value")


def settle_changed_seasons() -> None:
    changed = Season.objects.filter(closed_at=None, fitted_revision__lt=F("revision"))
    for season in changed.select_related("ladder"):
        settle(season)


def settle(season: Season) -> None:
    """Fit the ratings and store them. The fit holds no lock; a new result asks for another."""
    revision = season.revision
    pairs = _totals(season)
    estimates = fit(pairs, season.ladder.players, anchor_id(season))

    with transaction.atomic():
        season.ladder.lock()
        behind = Season.objects.filter(pk=season.pk, closed_at=None, fitted_revision__lte=revision)
        if behind.update(fitted_revision=revision):
            _store(season, estimates)
    _flag_lopsided(season, pairs, estimates)


def _totals(season: Season) -> Totals:
    rows = season.head_to_heads.values_list("first", "second", "wins", "ties", "losses")
    # Straight from the cursor, since the ORM would take longer over them than the fit does.
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        batches = iter(lambda: cursor.fetchmany(2000), [])
        totals = as_totals(row for batch in batches for row in batch)
    barred = list(season.ratings.filter(disqualified=True).values_list("pk", flat=True))
    return totals[~np.isin(totals[:, :2], barred).any(axis=1)] if barred else totals


def _store(season: Season, estimates: Mapping[int, Estimate]) -> None:
    changed: list[tuple[float | None, ...]] = []
    points = []
    rows = season.ratings.values_list("pk", "games", *_SETTLED)
    for pk, games, old_value, old_margin, charted_games, charted_value in rows:
        value, margin = estimates.get(pk, (START, None))
        grown = games > 1.1 * charted_games
        if margin is not None and (grown or abs(value - charted_value) >= CHARTED_MOVE):
            points.append(RatingPoint(rating_id=pk, games=games, value=value, margin=margin))
            changed.append((value, margin, games, value, pk))
        elif (value, margin) != (old_value, old_margin):
            changed.append((value, margin, charted_games, charted_value, pk))
    # When the anchor moves every rating does, and the ORM would hold the lock ten times as long.
    columns = ", ".join(f"{name} = %s" for name in _SETTLED)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Rating._meta.db_table} SET {columns} WHERE id = %s", changed)
    RatingPoint.objects.bulk_create(points)


def _flag_lopsided(season: Season, pairs: Totals, estimates: Mapping[int, Estimate]) -> None:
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
