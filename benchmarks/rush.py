"""A class uploads at the deadline: python -m benchmarks.rush [--bots 150] [--clock 1000+20]

Every bot spends nearly all of its clock, and all are uploaded at once. A shorter `--clock` shows
the same queue in proportion, sooner.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.sites import BareSite

# What is left over is for reading the turn and answering it, and for a virtual machine's stalls.
WHOLE_CLOCK = """
import json, random, sys, time
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "start":
        spare = turn["clock"]["game_ms"] / 10
    elif turn["type"] == "turn":
        until = time.process_time() + (turn["time_ms"] - spare) / 1000 * (turn["id"] > 1)
        while time.process_time() < until:
            pass
        print(json.dumps({"id": turn["id"], "move": random.choice(turn["legal"])}), flush=True)
"""
JUDGED = "SELECT count(*) FROM bots_submission WHERE language = 'python' AND status != 'pending'"
RATED = "SELECT count(*) FROM ratings_rating WHERE margin IS NOT NULL AND held IS NULL"
REJECTED = "SELECT reason FROM bots_submission WHERE status = 'rejected'"
THINKING = """
SELECT sum(cpu_ms * games) / 1000
FROM matches_seat JOIN matches_match ON match_id = matches_match.id
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=150)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--clock", default="1000+20")
    options = parser.parse_args()
    waits: dict[str, list[float]] = {"verdict": [], "first rating": []}
    with (
        tempfile.TemporaryDirectory() as home,
        BareSite(Path(home), options.bots, options.workers) as site,
    ):
        clock = "UPDATE ladders_ladder SET game_ms = ?, increment_ms = ?"
        site.database.execute(clock, options.clock.split("+"))
        began = time.monotonic()
        for token in site.tokens:
            site.upload(token, "slow", WHOLE_CLOCK)
        print(f"{options.bots} uploads took {time.monotonic() - began:.0f} s")
        while len(waits["first rating"]) < options.bots:
            time.sleep(1)
            reasons = site.database.execute(REJECTED).fetchall()
            assert not reasons, f"a bot was rejected, so it will never be rated: {reasons}"
            for waited, query in zip(waits.values(), (JUDGED, RATED), strict=True):
                waited += [time.monotonic() - began] * int(site.number(query) - len(waited))
        games = site.number("SELECT sum(games) FROM matches_match WHERE counted")
        share = site.number(THINKING) / options.workers / (time.monotonic() - began)
    for what, waited in waits.items():
        print(f"To a {what}: median {statistics.median(waited):.0f} s, last {waited[-1]:.0f} s")
    print(f"Rated games by then: {games}. The bots' own thinking was {share:.0%} of the time.")


if __name__ == "__main__":
    main()
