"""A real `snowpit serve` on a free loopback port, for tests and benchmarks to use as people do."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import requests

from tests.processes import running_with

EXAMPLE_BOT = Path(__file__).parents[1] / "examples" / "bot.py"
SNOWPIT = [sys.executable, "-P", "-m", "snowpit"]
# Spares every worker the self-tests of the compilers.
QUICK_START = {"SNOWPIT_OFFERED_LANGUAGES": "python"}
ONLY_LADDERS = """
from snowpit.bots.models import Bot
from snowpit.bots.versions import retire
from snowpit.ladders.models import Ladder
from snowpit.maintenance.preparation import prepare
prepare()
Ladder.objects.exclude(slug__in={slugs!r}).update(is_open=False)
for bot in Bot.objects.filter(name="house:search"):
    retire(bot)
"""


def eventually(probe, what, seconds=180):
    """The first true value that `probe` gives. The limit only stops a test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


class RunningSite:
    def __init__(self, data, *options, command=SNOWPIT, **environment):
        self.data, self.options, self.command = Path(data), options, command
        self.environment = os.environ | {"SNOWPIT_DATA": str(data)} | QUICK_START | environment
        self.output = self.data.with_suffix(".log")
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        self.stop()
        # pytest shows this only for a test that fails.
        print(self.output.read_text())

    def with_only(self, *slugs):
        """Other ladders, and `house:search`, would keep the workers busy for minutes."""
        self.manage("shell", "-c", ONLY_LADDERS.format(slugs=slugs))
        return self

    def start(self):
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.options],
                env=self.environment,
                cwd=self.data.parent,
                stdout=output,
                stderr=output,
            )
        try:
            self.banner = eventually(self._banner, "the site to start")
        except BaseException:
            self.stop()
            raise
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.banner)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def _banner(self):
        said = self.output.read_text()
        assert self.process.poll() is None, said
        return "Ctrl-C" in said and said

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(60)

    def processes(self, role):
        return running_with(role, psutil.Process(self.process.pid).children())

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def run(self, *arguments):
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            cwd=self.data.parent,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def manage(self, *arguments):
        """Gives the lines printed."""
        done = self.run("manage", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    def add_user(self, name, *options):
        """Gives the API token."""
        return self.manage("adduser", name, *options)[-1]

    def api(self, *what, **more):
        return self.get(*what, **more).json()

    def get(self, route, token=None, method="GET", **request):
        headers = {"Authorization": f"Token {token}"} if token else {}
        address = route if route.startswith("http") else f"{self.url}/api/v1/{route}"
        response = requests.request(method, address, headers=headers, timeout=60, **request)
        assert response.ok, response.text
        return response

    def upload(self, token, name, source=None, ladder="melding-snow", filename="bot.py"):
        form = {"ladder": ladder, "name": name}
        files = {"file": (filename, source or EXAMPLE_BOT.read_bytes())}
        return self.api("submissions/", token, "POST", data=form, files=files)

    def verdict(self, submission, token):
        def judged():
            now = self.api(f"submissions/{submission['id']}/", token)
            return now["status"] != "pending" and now

        return eventually(judged, "a verdict")

    def standings(self, ladder="melding-snow"):
        return self.api(f"ladders/{ladder}/standings/")["results"]

    def games_of(self, name, ladder="melding-snow"):
        return sum(row["games"] for row in self.standings(ladder) if row["bot"] == name)
