"""Settling a season of 10,000 versions: python -m benchmarks.settling [--postgresql] [--met 60]

Most versions are retired, so each has met only those of about its own time. Times are of this
process's CPU. Memory is the most that the step allocates, from a second run that is traced.
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable

import numpy as np

from arena.ratings.pairs import Totals
from arena.ratings.scale import rate
from benchmarks import GAME
from benchmarks.sites import site_in_process

VERSIONS, OWNERS, ACTIVE = 10_000, 500, 500


def made_up_totals(ids: list[int], met: int) -> Totals:
    rng = np.random.default_rng(1)
    strengths = rng.normal(np.linspace(0, 2, len(ids)), 1)
    earlier = np.arange(len(ids)).repeat(met // 2)
    both = np.column_stack([earlier, earlier + rng.integers(1, ACTIVE, len(earlier))])
    a, b = np.unique(both[both[:, 1] < len(ids)], axis=0).T
    games = 20 * rng.geometric(0.5, len(a))
    wins = rng.binomial(games, 1 / (1 + np.exp(strengths[b] - strengths[a])))
    return np.column_stack([np.take(ids, a), np.take(ids, b), wins, 0 * wins, games - wins])


def report(name: str, work: Callable[[], object], before: Callable[[], object] = int) -> None:
    before()
    began = time.process_time()
    work()
    seconds = time.process_time() - began
    before()
    tracemalloc.start()
    work()
    print(f"{seconds:5.2f} s {tracemalloc.get_traced_memory()[1] / 1e6:4.0f} MB  {name}")
    tracemalloc.stop()


def measure(met: int) -> None:
    from django.db import connection, transaction

    from snowpit.accounts.models import Owner
    from snowpit.ladders.models import Ladder
    from snowpit.ratings.bosses import House
    from snowpit.ratings.models import HeadToHead, Rating
    from snowpit.ratings.settling import settle

    season = Ladder.objects.get(slug=GAME).season
    owners = Owner.objects.bulk_create(Owner(kind="person", name=str(n)) for n in range(OWNERS))
    ratings = Rating.objects.bulk_create(
        Rating(season=season, owner=owners[n % OWNERS], digest=str(n), games=1000)
        for n in range(VERSIONS - 1)
    )
    scale = House(season).scale()
    totals = made_up_totals([scale.anchor, *(each.pk for each in ratings)], met)
    with transaction.atomic(), connection.cursor() as cursor:
        columns = (
            f"{HeadToHead._meta.db_table} (first_id, second_id, wins, ties, losses, season_id)"
        )
        cursor.executemany(
            f"INSERT INTO {columns} VALUES ({'%s, ' * 5}{season.pk})", totals.tolist()
        )

    print(f"{VERSIONS:,} versions, {len(totals):,} pairs")
    everyone = season.ratings.all()
    report("the fit", lambda: rate(totals, scale))
    report(
        "settling, all charted", lambda: settle(season), lambda: everyone.update(charted_games=0)
    )
    report("settling, all moved", lambda: settle(season), lambda: everyone.update(value=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--met", type=int, default=60, help="opponents of each version")
    options = parser.parse_args()
    with site_in_process(options.postgresql):
        measure(options.met)
