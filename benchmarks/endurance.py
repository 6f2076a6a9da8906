"""Memory through a long spell of play, then CPU at rest: python -m benchmarks.endurance

Four uploaded bots that choose at random play Melding Snow without a pause. The replay store is
kept small, so that pruning runs too, and a reader asks for a page every second.
"""

import argparse
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import GAME
from benchmarks.programs import random_bot
from benchmarks.sites import BareSite, cpu_seconds
from tests.running_site import eventually

READINGS = 6
SECONDS_AT_REST = 60
PAGES = ["/", f"/ladders/{GAME}/", "/api/v1/matches/", "/status/"]
UNPLAYED = "SELECT count(*) FROM matches_match WHERE status IN ('queued', 'running')"


def megabytes(processes: list[psutil.Process]) -> float:
    return max(process.memory_info().rss for process in processes) / 2**20


def play(site: BareSite, minutes: float) -> None:
    for token in site.tokens:
        site.upload(token, "random", random_bot())
    print("minute     games  worker  scheduler  web (resident MB, the largest of each)")
    began = time.monotonic()
    for reading in range(1, READINGS + 1):
        while (seconds := time.monotonic() - began) < 60 * minutes * reading / READINGS:
            site.unsettle()
            site.get(site.url + PAGES[int(seconds) % len(PAGES)])
            time.sleep(1)
        games = site.number("SELECT sum(games) FROM matches_match")
        worker, scheduler = (megabytes(site.processes(role)) for role in ("worker", "scheduler"))
        web = megabytes(site.processes("gunicorn")[0].children())
        print(f"{seconds / 60:6.0f}{games:10,}{worker:8.1f}{scheduler:11.1f}{web:6.1f}", flush=True)


def rest(site: BareSite) -> None:
    site.database.execute("UPDATE ratings_rating SET games = 5000")
    eventually(lambda: not site.number(UNPLAYED), "the ladder to go idle")
    time.sleep(10)
    whole = psutil.Process(site.process.pid)
    before = cpu_seconds(whole)
    time.sleep(SECONDS_AT_REST)
    print(f"At rest: {(cpu_seconds(whole) - before) / SECONDS_AT_REST:.1%} of a core")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        BareSite(Path(home), 4, options.workers, SNOWPIT_REPLAY_STORE_MB="50") as site,
    ):
        play(site, options.minutes)
        rest(site)


if __name__ == "__main__":
    main()
