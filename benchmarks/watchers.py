"""What do watchers and slow uploads cost? python -m benchmarks.watchers [--seconds 40]

On a ladder of 200 bots, served with no workers, it first takes the web server's CPU time for a poll
of each kind of live page, and the 95th percentile of ordinary pages. It takes the second again with
two busy workers, 60 slow uploads, and 100 signed-in watchers, half of the ladder and half of their
own upload, who poll as live.js does.
"""

import argparse
import os
import random
import re
import socket
import sqlite3
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from threading import Event

from benchmarks import GAME
from benchmarks.sites import QuietSite, cpu_seconds
from snowpit.startup import load_django
from tests.running_site import eventually

WATCHERS, UPLOADS, POLLS = 100, 60, 200
UPLOAD_BYTES, BYTES_A_SECOND = 40 * 2**20, 100_000
PAGES = ["/", f"/ladders/{GAME}/", f"/ladders/{GAME}/matches/", "/bots/20/", "/matches/100/"]


class Browser:
    def __init__(self, site: QuietSite, session: str = "") -> None:
        self._connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
        self._headers = {"Cookie": f"sessionid={session}"} if session else {}

    def get(self, address: str, headers: dict[str, str] | None = None) -> tuple[int, str, str]:
        """The status, the stamp and the text."""
        self._connection.request("GET", address, headers=self._headers | (headers or {}))
        response = self._connection.getresponse()
        assert response.status in (200, 204, 286), (address, response.status)
        return response.status, response.getheader("Live-Stamp", ""), response.read().decode()


class Watcher:
    def __init__(self, site: QuietSite, session: str, address: str) -> None:
        self._browser, self._address = Browser(site, session), address
        live = re.search(r'data-every="(\d+)" data-stamp="(\w+)"', self._browser.get(address)[2])
        assert live, f"{address} is not live"
        self._every, self.stamp = int(live[1]), live[2]

    def poll(self) -> tuple[int, str]:
        headers = {"HX-Request": "true", "Live-Stamp": self.stamp}
        status, self.stamp, part = self._browser.get(self._address, headers)
        return status, part

    def watch(self, stop: Event, answers: list[int]) -> None:
        interval, shown = float(self._every), ""
        while not stop.wait(interval * random.uniform(0.9, 1.1)):
            status, part = self.poll()
            answers.append(status)
            if status == 286:
                return
            changed = status == 200 and part != shown
            interval = self._every if changed else min(1.5 * interval, 5 * self._every)
            shown = part or shown


def generate(environment: dict[str, str]) -> tuple[dict[str, str], list[tuple[str, str]]]:
    os.environ.update(environment)
    load_django()
    from benchmarks import live_site

    return live_site.generate(WATCHERS)


def time_polls(site: QuietSite, session: str, pages: dict[str, str]) -> None:
    web = site.processes("gunicorn")
    print(f"{'CPU, in ms':18}{'unchanged poll':>16}{'whole page':>12}")
    for name, address in pages.items():
        watcher, browser = Watcher(site, session, address), Browser(site, session)
        browser.get(address)
        began = cpu_seconds(*web)
        statuses = [watcher.poll()[0] for _ in range(POLLS)]
        polled = cpu_seconds(*web)
        assert statuses.count(204) >= POLLS - 2, Counter(statuses)
        for _ in range(10):
            browser.get(address)
        poll, page = (polled - began) / POLLS, (cpu_seconds(*web) - polled) / 10
        print(f"{name:18}{1000 * poll:16.1f}{1000 * page:12.0f}", flush=True)


def time_pages(site: QuietSite, seconds: float) -> float:
    """The 95th percentile, in ms."""
    browser, taken = Browser(site), []
    for address in PAGES:
        browser.get(address)
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for address in PAGES:
            began = time.perf_counter()
            browser.get(address)
            taken.append(1000 * (time.perf_counter() - began))
            time.sleep(0.05)
    return statistics.quantiles(taken, n=20)[-1]


def upload_slowly(site: QuietSite, stop: Event) -> None:
    head = (
        "POST /api/v1/submissions/ HTTP/1.1\r\nHost: localhost\r\n"
        f"Content-Type: multipart/form-data; boundary=x\r\nContent-Length: {UPLOAD_BYTES}\r\n\r\n"
    )
    with closing(socket.create_connection(("127.0.0.1", site.port), timeout=60)) as client:
        client.sendall(head.encode())
        while not stop.wait(random.uniform(0.1, 0.3)):
            client.sendall(bytes(BYTES_A_SECOND // 5))


def time_under_load(site: QuietSite, people: list[tuple[str, str]], seconds: float) -> float:
    def busy() -> bool:
        with closing(sqlite3.connect(site.data / "snowpit.sqlite3", 30)) as database:
            running = "SELECT count(*) FROM matches_match WHERE status = 'running'"
            return bool(database.execute(running).fetchone()[0] > 1)

    stop, answers = Event(), list[int]()
    eventually(busy, "both workers to play")
    with ThreadPoolExecutor(WATCHERS + UPLOADS) as threads, ExitStack() as stack:
        stack.callback(stop.set)
        crowd = [threads.submit(upload_slowly, site, stop) for _ in range(UPLOADS)]
        for number, (session, upload) in enumerate(people):
            watcher = Watcher(site, session, upload if number % 2 else PAGES[1])
            crowd.append(threads.submit(watcher.watch, stop, answers))
        answers.clear()
        percentile = time_pages(site, seconds)
    for each in crowd:
        each.result()
    eventually(busy, "the workers to be playing still", 10)
    print(f"Polls answered under load, by status: {dict(Counter(answers))}")
    return percentile


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=40, help="of reading pages under load")
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as home:
        # The polls that are timed come faster than one account may ask.
        site = QuietSite(Path(home, "data"), "--workers=0", SNOWPIT_REQUESTS_PER_MINUTE="100000")
        with ProcessPoolExecutor(1, get_context("spawn")) as child:
            pages, people = child.submit(generate, site.environment).result()
        with site:
            time_polls(site, people[0][0], pages)
            idle = time_pages(site, seconds / 2)
        site.options = ("--workers=2",)
        with site:
            loaded = time_under_load(site, people, seconds)
    print(f"95th percentile of pages: {idle:.0f} ms idle, and {loaded:.0f} ms under load")
    print(f"That is {loaded / idle:.1f} times, and the target is at most 2")


if __name__ == "__main__":
    main()
