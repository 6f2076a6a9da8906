"""How many workers can one scheduler feed? python -m benchmarks.feeding [--workers 300]

A real scheduler runs on PostgreSQL and Redis, for one ladder of 2,000 bots. Stand-ins take the
workers' place: each claims a match, holds it for three seconds, and stores made-up games through
the workers' own code. They share a few processes, and all of it shares this machine's cores.
"""

import argparse
import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import psutil

from benchmarks.sites import cpu_seconds
from snowpit.startup import load_django
from tests.running_site import SNOWPIT
from tests.servers import PostgreSQL, Redis

BOTS, GAMES_SO_FAR = 2000, 200_000
PROCESSES = 3
WARMING_SECONDS = 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, PostgreSQL() as database, Redis() as redis:
        os.environ |= database.environment | redis.environment | {"SNOWPIT_DATA": data}
        load_django()
        from benchmarks import large_site, site_steps, stand_ins

        large_site.generate(BOTS, GAMES_SO_FAR)
        stand_ins.prepare(options.workers)
        site_steps.analyse()
        with (
            subprocess.Popen([*SNOWPIT, "manage", "scheduler"]) as scheduler,
            ProcessPoolExecutor(PROCESSES, get_context("spawn"), load_django) as pool,
        ):
            try:
                start = time.time() + WARMING_SECONDS
                share = (options.workers // PROCESSES, start, start + options.seconds)
                runs = [pool.submit(stand_ins.work, *share) for _ in range(PROCESSES)]
                time.sleep(start - time.time())
                watched = [psutil.Process(each.pid) for each in (scheduler, database.process)]
                before = [cpu_seconds(each) for each in watched]
                tallies = [run.result() for run in runs]
                used = [cpu_seconds(each) - was for each, was in zip(watched, before, strict=True)]
            finally:
                scheduler.terminate()
    matches, unfed, own_cpu = map(sum, zip(*tallies, strict=True))
    busy = matches * stand_ins.MATCH_SECONDS / options.seconds
    print(f"{matches / options.seconds:.1f} matches a second: {busy:.0f} workers' worth")
    print(f"Workers that were waiting for the scheduler, on average: {unfed / options.seconds:.1f}")
    for name, seconds in zip(
        ("scheduler", "PostgreSQL", "stand-ins"), [*used, own_cpu], strict=True
    ):
        print(f"CPU time a match, {name}: {1000 * seconds / matches:.1f} ms")


if __name__ == "__main__":
    main()
