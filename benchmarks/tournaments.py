"""A 64-bot tournament in each format, on a real site: python -m benchmarks.tournaments

As each passes half-way, the workers and the scheduler are killed with SIGKILL. It ends with an
error unless every match was then counted exactly once, and no bot was blamed. To be cheap, the bots
are a few lines of C, a match is one deal, and the ladders play no rated matches meanwhile.
"""

import argparse
import contextlib
import json
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import psutil

from arena.tournaments import FORMATS, HOUSE, Result
from benchmarks import GAME
from tests.running_site import RunningSite, eventually

FIRST_MOVE = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static char line[1 << 20];
int main(void) {
    while (fgets(line, sizeof line, stdin)) {
        char *legal = strstr(line, "\"legal\":[\"");
        if (strncmp(line, "{\"type\":\"turn\"", 14) || !legal) continue;
        int id = atoi(strstr(line, "\"id\":") + 5);
        printf("{\"id\":%d,\"move\":\"%s\"}\n", id, strtok(legal + 10, "\""));
        fflush(stdout);
    }
}
"""
SET_UP = """
from django.core.files.base import ContentFile
from snowpit.accounts.services import create_user
from snowpit.bots.uploads import submit
from snowpit.ladders.models import Ladder
ladder = Ladder.objects.get(slug={game!r})
for number in range({bots}):
    owner = create_user(f"owner{{number}}", None).owner
    submit(owner, ladder, "bot", ContentFile({source!r}, "bot.c"))
Ladder.objects.update(is_open=False)
"""
MATCHES = "SELECT id, status, attempt, results FROM matches_match WHERE purpose = 'tournament'"


def every(site, route):
    while route:
        page = site.api(route)
        yield from page["results"]
        route = page["next"]


def kill_workers_and_scheduler(site):
    for process in site.descendants():
        with contextlib.suppress(psutil.NoSuchProcess):  # a bot may end while we look at it
            if {"worker", "scheduler"} & set(process.cmdline()):
                process.kill()


def play(site, token, formats):
    """Gives each format's route, and how many matches it had played when the kill came."""
    routes, killed_at, finished = {}, {}, set()
    now = datetime.now(UTC).isoformat()
    for format in formats:
        settings = {"ladder": GAME, "title": format, "format": format, "deals": 1}
        settings |= {"entry": "standings", "deadline": now, "starts_at": now}
        routes[format] = (
            f"tournaments/{site.api('tournaments/', token, 'POST', json=settings)['id']}/"
        )

    def all_finished():
        for format in routes.keys() - finished:
            state = site.api(routes[format], token)
            played, total = state["matches"]["played"], state["matches"]["total"]
            if format not in killed_at and total > played >= total / 2:
                kill_workers_and_scheduler(site)
                killed_at[format] = played
                print(f"Killed at {played} of {total} in the {format}", file=sys.stderr)
            if state["status"] == "finished":
                finished.add(format)
        time.sleep(0.5)
        return len(finished) == len(routes)

    eventually(all_finished, "the tournaments to finish", 3600)
    assert killed_at.keys() == routes.keys(), "one was over before its workers could be killed"
    return routes, killed_at


def audit(site, route, matches):
    """Takes the tournament's matches out of `matches`, so that none can be counted twice."""
    games, played, replayed = Counter(), 0, 0
    for table in every(site, f"{route}tables/?page_size=500"):
        if not table["bye"]:
            status, attempt, results = matches.pop(table["match"])
            results = json.loads(results)
            assert status == "finished", table
            assert not any(game["faults"] for game in results), table
            ranks = [
                [r for _, r in sorted(zip(g["seating"], g["ranks"], strict=True))] for g in results
            ]
            assert table["result"] == msgspec.to_builtins(Result.of(ranks)), table
            games.update({seat: len(results) for seat in table["seats"] if seat != HOUSE})
            played, replayed = played + 1, replayed + (attempt > 1)
    standings = list(every(site, f"{route}standings/"))
    assert {row["entrant"]["number"]: row["games"] for row in standings} == games
    return len(standings), played, replayed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=64)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--formats", nargs="+", default=list(FORMATS), choices=list(FORMATS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        environment = {"SNOWPIT_OFFERED_LANGUAGES": "c", "SNOWPIT_LOG_LEVEL": "WARNING"}
        site = RunningSite(Path(home, "data"), f"--workers={options.workers}", **environment)
        assert site.run("manage", "prepare").returncode == 0
        token = site.add_user("organiser", "--staff")
        script = SET_UP.format(game=GAME, bots=options.bots, source=FIRST_MOVE.encode())
        assert (made := site.run("manage", "shell", "-c", script)).returncode == 0, made.stderr
        database = sqlite3.connect(site.data / "snowpit.sqlite3", timeout=30)
        with contextlib.redirect_stdout(sys.stderr), site:
            began = time.monotonic()
            routes, killed_at = play(site, token, options.formats)
            seconds = time.monotonic() - began
            matches = {pk: rest for pk, *rest in database.execute(MATCHES)}
            found = {format: audit(site, route, matches) for format, route in routes.items()}
        planned = dict(
            database.execute("SELECT format, planned_matches FROM tournaments_tournament")
        )
    assert not matches, f"played and never counted: {sorted(matches)}"
    for format, (placed, played, replayed) in found.items():
        assert (placed, played) == (options.bots, planned[format]), format
        print(
            f"{format}: {placed} placed, {played} matches each counted once, "
            f"killed after {killed_at[format]}, {replayed} begun again"
        )
    assert any(replayed for *_, replayed in found.values()), "no kill caught a match in play"
    print(f"Trials and tournaments together: {seconds:.0f} s")


if __name__ == "__main__":
    main()
