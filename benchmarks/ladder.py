"""Rated games an hour through the whole site: python -m benchmarks.ladder [--workers 2]

Four owners upload a Python bot that plays at random, to a Melding Snow ladder with no other bots.
Once their ratings are within ±30, the matches of the next minute or so are counted. The site
then stops, and the arena alone plays as many matches, of the same sizes, on as many cores.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Generator, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.local.bots import LocalBot, Setting
from arena.local.cores import on_cores
from arena.match import play_match
from arena.referee.player import Allowance
from benchmarks import GAME
from benchmarks.programs import built, random_bot
from benchmarks.sites import BareSite
from tests.running_site import eventually

PLAYERS = 4
FEWEST_MATCHES_EACH = 3
WITHIN_30 = "SELECT count(*) FROM ratings_rating WHERE margin <= 30 AND held IS NULL"
FINISHED = """
SELECT worker, julianday(finished_at) * 86400, games, stored_bytes + length(results)
FROM matches_match WHERE counted AND id > ? ORDER BY finished_at
"""

End = tuple[object, float, int]
"""Who finished a match, when, and how many games it had."""


class Run(NamedTuple):
    games_an_hour: float
    deals: list[int]
    seconds_to_rate: float
    bytes_a_game: float


def games_an_hour(ends: Iterable[End]) -> float:
    """Each worker is timed from the end of its first match to the end of its last."""
    by_worker: dict[object, list[End]] = {}
    for end in ends:
        by_worker.setdefault(end[0], []).append(end)
    return 3600 * sum(
        sum(games for *_, games in rest) / (rest[-1][1] - first[1])
        for first, *rest in by_worker.values()
    )


def through_the_site(workers: int, sandbox: str = "native", seconds: int = 60) -> Run:
    with (
        tempfile.TemporaryDirectory() as home,
        BareSite(Path(home), PLAYERS, workers, SNOWPIT_SANDBOX=sandbox) as site,
    ):
        began = time.monotonic()
        for token in site.tokens:
            site.upload(token, "random", random_bot())
        eventually(lambda: site.number(WITHIN_30) == PLAYERS, "ratings within 30 points", 600)
        seconds_to_rate = time.monotonic() - began
        first = site.number("SELECT max(id) FROM matches_match")
        deadline, matches = time.monotonic() + seconds, []
        while time.monotonic() < deadline or len(matches) < FEWEST_MATCHES_EACH * workers:
            site.unsettle()
            time.sleep(1)
            matches = site.database.execute(FINISHED, [first]).fetchall()
    *_, games, sizes = zip(*matches, strict=True)
    rate = games_an_hour(match[:3] for match in matches)
    return Run(rate, [each // PLAYERS for each in games], seconds_to_rate, sum(sizes) / sum(games))


def one_match(
    setting: Setting, bots: Sequence[LocalBot], cores: Sequence[int], numbered: tuple[int, int]
) -> Generator[End, None, None]:
    number, deals = numbered
    if len(os.sched_getaffinity(0)) > 1:
        os.sched_setaffinity(0, {cores[number % len(cores)]})
    entrants = [setting.player(bot) for bot in bots]
    games = sum(1 for _ in play_match(setting.game, setting.variant, entrants, str(number), deals))
    yield os.getpid(), time.monotonic(), games


def by_the_arena_alone(deals: Sequence[int], workers: int, sandbox: str = "native") -> float:
    setting = Setting(GAME, "standard", Allowance(), sandbox)
    with tempfile.TemporaryDirectory() as home:
        programs = [built(random_bot(), setting.sandbox, Path(home)) for _ in range(PLAYERS)]
        bots = [LocalBot("random", program) for program in programs]
        work = partial(one_match, setting, bots, sorted(os.sched_getaffinity(0)))
        return games_an_hour(on_cores(work, enumerate(deals), workers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--sandbox", default="native")
    options = parser.parse_args()
    site = through_the_site(options.workers, options.sandbox, options.seconds)
    arena = by_the_arena_alone(site.deals, options.workers, options.sandbox)
    print(f"From upload to a rating within ±30: {site.seconds_to_rate:.0f} s")
    print(f"The site: {site.games_an_hour:,.0f} games an hour, at {max(site.deals)} deals a match")
    print(f"The arena alone: {arena:,.0f}, of which the site has {site.games_an_hour / arena:.0%}")
    print(f"A stored game: {site.bytes_a_game:,.0f} bytes")


if __name__ == "__main__":
    main()
