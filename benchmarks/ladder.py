"""Rated games an hour through the whole site: python -m benchmarks.ladder [--workers 2]

Four owners upload a Python bot that plays at random, to a Melding Snow ladder with no other bots.
After a warm-up, the matches that finish in a fixed time are counted. The site then stops, and the
arena alone plays as many deals, in matches of the same size, on as many cores.
"""

import argparse
import contextlib
import os
import sqlite3
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from arena.local.bots import LocalBot, Setting
from arena.local.cores import on_cores
from arena.match import play_match
from arena.referee.player import Allowance
from benchmarks.programs import built, random_bot
from tests.running_site import RunningSite, eventually

ONLY_UPLOADS = """
from snowpit.bots.models import Bot
from snowpit.bots.versions import retire
for bot in Bot.objects.all():
    retire(bot)
"""
# A ladder that settles goes idle, so its ratings are kept wanting.
UNSETTLE = "UPDATE ratings_rating SET games = 1000, margin = 100"
FINISHED = """
SELECT deals, julianday(finished_at) * 86400, stored_bytes + length(results) FROM matches_match
WHERE counted AND id > ? ORDER BY finished_at
"""


def through_the_site(home, options):
    site = RunningSite(
        home / "data", f"--workers={options.workers}", SNOWPIT_SANDBOX=options.sandbox
    )
    assert site.run("manage", "prepare").returncode == 0
    assert site.run("manage", "shell", "-c", ONLY_UPLOADS).returncode == 0
    tokens = [site.add_user(f"owner{number}") for number in range(4)]
    database = sqlite3.connect(site.data / "snowpit.sqlite3", timeout=30, isolation_level=None)
    with contextlib.redirect_stdout(sys.stderr), site:
        began = time.monotonic()
        for token in tokens:
            site.upload(token, "random", random_bot())

        def widest():
            intervals = [row["interval"] or [0, 9999] for row in site.standings()]
            return max((high - low for low, high in intervals), default=9999) / 2

        eventually(lambda: widest() <= 30, "ratings within 30 points", 600)
        rated_in = time.monotonic() - began
        (first,) = database.execute("SELECT max(id) FROM matches_match").fetchone()
        for _ in range(options.seconds):
            database.execute(UNSETTLE)
            time.sleep(1)
        memory = [p.memory_info().rss for p in site.descendants() if "worker" in p.cmdline()]
    matches = database.execute(FINISHED, [first]).fetchall()
    deals = [match[0] for match in matches[1:]]
    rate = 4 * sum(deals) / (matches[-1][1] - matches[0][1]) * 3600
    size = sum(match[2] for match in matches[1:]) / (4 * sum(deals))
    print(f"From upload to a rating within ±30: {rated_in:.0f} s")
    print(f"The site: {rate:,.0f} games an hour, {sum(deals) / len(deals):.0f} deals a match")
    print(f"A stored game: {size:,.0f} bytes. The largest worker: {max(memory) / 2**20:.0f} MB")
    return rate, deals


def one_match(setting, bots, cores, numbered):
    number, deals = numbered
    if len(os.sched_getaffinity(0)) > 1:
        os.sched_setaffinity(0, {cores[number % len(cores)]})
    entrants = [setting.player(bot) for bot in bots]
    games = sum(1 for _ in play_match(setting.game, setting.variant, entrants, str(number), deals))
    yield games, time.monotonic()


def by_the_arena_alone(home, options, deals):
    setting = Setting("melding-snow", "standard", Allowance(), options.sandbox)
    bots = [LocalBot(str(n), built(random_bot(), setting.sandbox, home)) for n in range(4)]
    work = partial(one_match, setting, bots, sorted(os.sched_getaffinity(0)))
    ends = sorted(on_cores(work, enumerate(deals), options.workers), key=lambda end: end[1])
    # Counted from when every process is under way, as the site's matches are.
    start, *timed = ends[options.workers - 1 :]
    return sum(games for games, _ in timed) / (timed[-1][1] - start[1]) * 3600


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--sandbox", default="native")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        site, deals = through_the_site(Path(home), options)
        arena = by_the_arena_alone(Path(home), options, deals)
    print(f"The arena alone: {arena:,.0f} games an hour, of which the site has {site / arena:.0%}")


if __name__ == "__main__":
    main()
