"""Running the fit over a season's totals, and storing what it finds."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import F

from arena.ratings.elo import START
from arena.ratings.fit import Estimate, fit
from arena.ratings.lopsided import lopsided_owners
from arena.ratings.pairs import Pair
from snowpit.accounts.models import Owner
from snowpit.ladders.models import Season
from snowpit.operations.models import Flag
from snowpit.ratings.models import Rating, RatingPoint
from snowpit.ratings.selectors import anchor_id

# A history gets a point when the games have grown by a tenth, or the rating has moved this far.
CHARTED_MOVE = 10


def settle_changed_seasons() -> None:
    changed = Season.objects.filter(closed_at=None, fitted_revision__lt=F("revision"))
    for season in changed.select_related("ladder"):
        settle(season)


def settle(season: Season) -> None:
    """Fit the ratings and store them. The fit holds no lock; a new result asks for another."""
    revision = season.revision
    barred = set(season.ratings.filter(disqualified=True).values_list("pk", flat=True))
    rows = season.head_to_heads.values_list("first", "second", "wins", "ties", "losses")
    pairs = [Pair(*row) for row in rows if row[0] not in barred and row[1] not in barred]
    estimates = fit(pairs, season.ladder.players, anchor_id(season))

    with transaction.atomic():
        season.ladder.lock()
        behind = Season.objects.filter(pk=season.pk, closed_at=None, fitted_revision__lte=revision)
        if behind.update(fitted_revision=revision):
            _store(season, estimates)
    _flag_lopsided(season, pairs, estimates)


def _store(season: Season, estimates: Mapping[int, Estimate]) -> None:
    changed, points = [], []
    for rating in season.ratings.all():
        value, margin = estimates.get(rating.pk, (START, None))
        grown = rating.games > 1.1 * rating.charted_games
        if margin is not None and (grown or abs(value - rating.charted_value) >= CHARTED_MOVE):
            points.append(
                RatingPoint(rating=rating, games=rating.games, value=value, margin=margin)
            )
            rating.charted_games, rating.charted_value = rating.games, value
        elif (value, margin) == (rating.value, rating.margin):
            continue
        rating.value, rating.margin = value, margin
        changed.append(rating)
    # An upsert, because `bulk_update` takes ten times as long to build its query.
    Rating.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["value", "margin", "charted_games", "charted_value"],
    )
    RatingPoint.objects.bulk_create(points)


def _flag_lopsided(
    season: Season, pairs: Sequence[Pair], estimates: Mapping[int, Estimate]
) -> None:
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
