"""Does a site slow down as it grows? python -m benchmarks.scale [--production]

One site has 200 bots and 100,000 games, and another ten times as many. On each, every page and
chore is first timed alone, and the median taken. Then the site is served with its workers busy,
and one reader asks for each page in turn. `--production` uses PostgreSQL and Redis.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import psutil
import requests

from benchmarks.sites import QuietSite, cpu_seconds
from snowpit.startup import load_django
from tests.running_site import eventually
from tests.servers import PostgreSQL, Redis

SIZES = {200: 100_000, 2000: 1_000_000}
SECONDS_SERVED = 60
NEWCOMERS = 40


@dataclass
class Figures:
    pages: dict[str, str]
    alone: dict[str, float]
    servers_ms: float


def generate_and_time(environment: dict[str, str], servers: list[int], bots: int) -> Figures:
    """In a process of its own, since Django can be pointed at one database only."""
    os.environ.update(environment)
    load_django()
    from benchmarks import large_site, site_steps

    ladder, times = large_site.generate(bots, SIZES[bots]), site_steps.Times()
    site_steps.analyse()
    outcome = site_steps.play_one_match()
    pages = site_steps.addresses(ladder, outcome.match)
    site_steps.time_pages(pages, times)
    servers_cpu = partial(cpu_seconds, *map(psutil.Process, servers))
    servers_ms = site_steps.time_chores(outcome, times, servers_cpu)
    # The ladder may have settled by now, and would leave the workers idle.
    large_site.enter_copies(ladder, range(bots, bots + NEWCOMERS))
    return Figures(pages, times.medians(), servers_ms)


def time_while_busy(site: QuietSite, pages: dict[str, str]) -> dict[str, float]:
    """The 95th percentile of each page, and of them all, in ms."""

    def busy() -> bool:
        return len(site.api("matches/?status=running")["results"]) > 1

    taken: dict[str, list[float]] = defaultdict(list)
    with site, requests.Session() as reader:
        eventually(busy, "both workers to play")
        deadline = time.monotonic() + SECONDS_SERVED
        while time.monotonic() < deadline:
            for name, address in pages.items():
                began = time.perf_counter()
                reader.get(site.url + address, timeout=60).raise_for_status()
                taken[name].append(1000 * (time.perf_counter() - began))
                time.sleep(0.02)
        eventually(busy, "the workers to be playing still", 10)
    taken["every page and list"] = [ms for page in taken.values() for ms in page]
    return {name: statistics.quantiles(ms, n=20)[-1] for name, ms in taken.items()}


def measure(bots: int, production: bool) -> tuple[Figures, dict[str, float]]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = [stack.enter_context(kind()) for kind in (PostgreSQL, Redis) if production]
        variables = {name: value for each in servers for name, value in each.environment.items()}
        site = QuietSite(home / "data", "--workers=2", **variables)
        with ProcessPoolExecutor(1, get_context("spawn")) as child:
            pids = [server.process.pid for server in servers]
            figures = child.submit(generate_and_time, site.environment, pids, bots).result()
        return figures, time_while_busy(site, figures.pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--production", action="store_true")
    production = parser.parse_args().production
    (small, small_busy), (large, large_busy) = (measure(bots, production) for bots in SIZES)
    print(f"{'in ms':26}{'alone, median':>24}{'busy, 95th percentile':>24}")
    print(f"{'bots':26}{200:8}{2000:8}{'ratio':>8}{200:16}{2000:8}")
    for name in small.alone | small_busy:
        alone = busy = ""
        if name in small.alone:
            first, second = small.alone[name], large.alone[name]
            alone = f"{first:8.1f}{second:8.1f}{second / first:8.1f}"
        if name in small_busy:
            busy = f"{small_busy[name]:16.0f}{large_busy[name]:8.0f}"
        print(f"{name:26}{alone:24}{busy}")
    if production:
        print(f"{'servers CPU, a match':26}{small.servers_ms:8.1f}{large.servers_ms:8.1f}")


if __name__ == "__main__":
    main()
