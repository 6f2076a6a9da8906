"""From Run to a replay, with the ladders busy: python -m benchmarks.workbench [--authors 30]

Each run is of newly edited code, and makes the page's own requests at the page's own pace, until it
has all that the viewer draws. Meanwhile each author has a bot on the ladder, whose rating is never
allowed to settle. `--think` makes those bots slow, and their games are never interrupted.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import requests

from benchmarks import GAME
from benchmarks.sites import BareSite

MEDIANS = {"python": 1.0, "cpp": 4.0}
CROWDED_95TH = 3.0
EVERY_SECONDS = 30

LADDER_BOT = """
import json, random, sys, time
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        until = time.process_time() + min({think}, turn["time_ms"] / 4) / 1000
        while time.process_time() < until:
            pass
        print(json.dumps({{"id": turn["id"], "move": random.choice(turn["legal"])}}), flush=True)
"""
SIGN_IN = """
from django.test import Client
for user in User.objects.filter(username__startswith="owner").order_by("pk"):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    print(client.cookies["sessionid"].value)
"""
PENDING = "SELECT count(*) FROM bots_submission WHERE language = 'python' AND status = 'pending'"
RATED_GAMES = "SELECT total(games) FROM matches_match WHERE counted"


class Author:
    """Someone with a starter open in the workbench."""

    def __init__(self, site: BareSite, session: str, language: str) -> None:
        self._url, self._browser = site.url, requests.Session()
        self._comment = "#" if language == "python" else "//"
        self._browser.cookies["sessionid"] = session
        start = f"{site.url}/ladders/{GAME}/workbench/"
        self._browser.get(start)
        self._browser.headers["X-CSRFToken"] = self._browser.cookies["csrftoken"]
        self._draft = self._browser.post(start, {"language": language}).url.removeprefix(site.url)
        saved = self._call(f"{self._draft}files/")
        self._files, self._revision = saved["files"], saved["revision"]

    def edit(self) -> None:
        [main] = [name for name in self._files if re.match(r"bot\.(py|cpp)", name)]
        self._files[main] += f"{self._comment} {random.random()}\n"
        sent = {"files": self._files, "revision": self._revision, "tab": "a"}
        self._revision = self._call(f"{self._draft}files/", sent)["revision"]

    def run(self) -> float:
        """Seconds to the replay."""
        began = time.monotonic()
        run = self._call(f"{self._draft}run/", {"files": self._files})
        while run["status"] in ("queued", "running"):
            waited = time.monotonic() - began
            time.sleep(min(2, max(0.08, waited / 12)))  # as runner.js does
            run = self._call(f"/workbench/runs/{run['id']}/{'?why' if waited > 1.5 else ''}")
        assert run["status"] == "finished", run
        game = self._call(f"/workbench/runs/{run['id']}/games/0/")
        assert not game["fault"], game["record"]
        assert self._call(game["address"])["moments"]
        return time.monotonic() - began

    def _call(self, path: str, body: object = None) -> Any:
        method = "POST" if body else "GET"
        response = self._browser.request(method, self._url + path, json=body, timeout=60)
        assert response.ok, response.text
        return response.json()


def alone(site: BareSite, author: Author, language: str, runs: int) -> None:
    edited, unchanged, rebuilt = [], [], 0
    for _ in range(runs):
        author.edit()
        time.sleep(random.uniform(0.5, 1.5))
        edited.append(author.run())
        before = _builds(site)
        time.sleep(random.uniform(0.5, 1.5))
        unchanged.append(author.run())
        rebuilt += len(_builds(site) - before)
    median = statistics.median(edited)
    print(
        f"{language}: median {median:.2f} s after an edit ({_against(median, MEDIANS[language])}), "
        f"slowest {max(edited):.2f} s. Unchanged: {statistics.median(unchanged):.2f} s, "
        f"and {rebuilt} built twice."
    )


def crowded(authors: list[Author], rounds: int) -> None:
    began = time.monotonic()

    def evening(author: Author) -> list[float]:
        waits, offset = [], random.uniform(0, EVERY_SECONDS)
        for round in range(rounds):
            time.sleep(max(0, began + offset + round * EVERY_SECONDS - time.monotonic()))
            author.edit()
            waits.append(author.run())
        return waits

    with ThreadPoolExecutor(len(authors)) as pool:
        waits = [wait for each in pool.map(evening, authors) for wait in each]
    slow = statistics.quantiles(waits, n=20, method="inclusive")[-1]
    print(
        f"{len(authors)} authors, {len(waits)} runs: median {statistics.median(waits):.2f} s, "
        f"95th percentile {slow:.2f} s ({_against(slow, CROWDED_95TH)})"
    )


def _builds(site: BareSite) -> set[tuple[Path, int]]:
    """Every build is stored, so one that is done again shows as a newer file."""
    return {(file, file.stat().st_mtime_ns) for file in site.data.glob("files/builds/*/*.zip")}


def _against(seconds: float, target: float) -> str:
    return f"target {target:g} s, {'met' if seconds <= target else 'MISSED'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--authors", type=int, default=30)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--runs", type=int, default=15, help="in each language, by one author")
    parser.add_argument("--rounds", type=int, default=4, help="of runs by all the authors")
    parser.add_argument("--think", type=float, default=0, help="the ladder's bots' ms a move")
    options = parser.parse_args()
    languages = {"SNOWPIT_OFFERED_LANGUAGES": ",".join(MEDIANS)}
    with (
        tempfile.TemporaryDirectory() as home,
        BareSite(Path(home), options.authors, options.workers, **languages) as site,
    ):
        sessions = site.manage("shell", "-c", SIGN_IN)[-options.authors :]
        for token in site.tokens:
            site.upload(token, "busy", LADDER_BOT.format(think=options.think), GAME)
        while site.number(PENDING):
            time.sleep(0.5)

        def measure() -> None:
            for language in MEDIANS:
                alone(site, Author(site, sessions[0], language), language, options.runs)
            crowded([Author(site, each, "python") for each in sessions], options.rounds)

        began, games = time.monotonic(), site.number(RATED_GAMES)
        with ThreadPoolExecutor(1) as pool:
            measuring = pool.submit(measure)
            while not measuring.done():
                site.unsettle()
                time.sleep(1)
            measuring.result()
        rate = (site.number(RATED_GAMES) - games) / (time.monotonic() - began)
        print(f"Meanwhile the ladder played {3600 * rate:,.0f} rated games an hour.")


if __name__ == "__main__":
    main()
