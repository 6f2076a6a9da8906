"""A seeded run of faults against a real site, with uploads and matches going on throughout."""

import errno
import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random

import psutil
import requests

from tests.running_site import EXAMPLE_BOT, SNOWPIT, RunningSite
from tests.servers import S3, PostgreSQL, Redis

CHECKOUT = Path(__file__).parents[2]
STORE_MB = 256
DOUBLE_MESSAGES = "from snowpit.operations.broker import wake_workers; wake_workers(6)"
# Slow enough that its matches are still in play when an upload comes, and so have to give way.
DAWDLER = """\
import json, sys, time
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        time.sleep(0.002)
        print(json.dumps({"id": turn["id"], "move": turn["legal"][0]}), flush=True)
"""


class FaultRun:
    def __init__(self, folder, *, production, seed):
        self.data, self.production, self.rng = folder / "data", production, Random(seed)
        self.store = self.data / "files"
        self.done, self.accepted = Counter(), []

    def run(self, count):
        """Gives what the audit found."""
        with ExitStack() as stack:
            environment = {"SNOWPIT_LEASE_SECONDS": "4", "SNOWPIT_UPLOADS_PER_HOUR": "10000"}
            environment |= {"SNOWPIT_CHALLENGES_PER_DAY": "10000"}
            faults = [self.kill_worker, self.kill_scheduler, self.double_messages]
            if self.production:
                self.database = stack.enter_context(PostgreSQL())
                self.redis = stack.enter_context(Redis())
                self.s3 = stack.enter_context(S3())
                environment |= self.database.environment | self.redis.environment
                environment |= self.s3.environment | {"SNOWPIT_SERVICE_TIMEOUT_SECONDS": "6"}
                faults += [self.kill_redis, self.restart_database]
                faults += [self.freeze_redis, self.freeze_database, self.freeze_store]
            else:
                faults += [self.fill_store, self.kill_everything, self.lock_database]
                stack.enter_context(self._small_store())
            self.site = RunningSite(self.data, "--workers=2", **environment)
            stack.enter_context(self.site.with_only("melding-snow", "avalanche"))
            stack.enter_context(self._second_scheduler())
            self.tokens = [self.site.add_user(f"user{number}") for number in range(4)]
            self.challenger = self.site.add_user("challenger")
            slow = self.site.upload(self.challenger, "slow", DAWDLER)
            self.slow_bot = self.site.verdict(slow, self.challenger)["bot_id"]

            while self.done.total() < count:
                self.challenge()
                for fault in self.rng.sample(faults, len(faults))[: count - self.done.total()]:
                    self.upload()
                    time.sleep(self.rng.uniform(0, 3))
                    fault()
                    self.done[fault.__name__] += 1
            return self._audit()

    def upload(self):
        """An upload may be turned away during a fault. One that was accepted must be judged."""
        source = EXAMPLE_BOT.read_text() + f"# {self.rng.random()}\n"
        token = self.rng.choice(self.tokens)
        with suppress(AssertionError, requests.ConnectionError):
            self.accepted.append(self.site.upload(token, "bot", source)["id"])

    def challenge(self):
        """A long match for each worker. Like an upload, it may be turned away."""
        form = {"bot": self.slow_bot, "versions": [1, 1, 1], "deals": 8}
        for _ in range(2):
            with suppress(AssertionError, requests.ConnectionError):
                self.site.api("challenges/", self.challenger, "POST", json=form)
        time.sleep(2)

    def kill_worker(self):
        self._kill("worker")

    def kill_scheduler(self):
        self._kill("scheduler")

    def kill_everything(self):
        self.site.stop(signal.SIGKILL)
        self.site.start()

    def kill_redis(self):
        self._restart(self.redis)

    def restart_database(self):
        self._restart(self.database)

    def freeze_redis(self):
        self._freeze(self.redis)

    def freeze_database(self):
        self._freeze(self.database)

    def freeze_store(self):
        self._freeze(self.s3)

    def lock_database(self):
        """For longer than a lease. SQLite has no server to restart."""
        with closing(sqlite3.connect(self.data / "snowpit.sqlite3", timeout=60)) as database:
            database.execute("BEGIN EXCLUSIVE")
            time.sleep(5)

    def double_messages(self):
        assert self.site.run("manage", "shell", "-c", DOUBLE_MESSAGES).returncode == 0

    def fill_store(self):
        with self._full_store():
            self.upload()
            time.sleep(3)

    def _kill(self, role):
        """`serve` starts another in its place. One that is not back yet is waited for."""
        while True:
            with suppress(psutil.NoSuchProcess):
                if victims := self.site.processes(role):
                    return victims[int(self.rng.random() * len(victims))].kill()
            assert self.site.process.poll() is None
            time.sleep(0.2)

    def _freeze(self, server):
        """For longer than a lease and any deadline. An upload that hangs meanwhile ends the run."""
        with server.frozen():
            self.upload()
            time.sleep(8)

    def _restart(self, server):
        server.stop()
        self.upload()
        time.sleep(self.rng.uniform(0, 2))
        server.start()

    @contextmanager
    def _small_store(self):
        """A disk of its own where we may mount one, so that it can really fill."""
        self.store.mkdir(parents=True)
        mount = ["mount", "-t", "tmpfs", "-o", f"size={STORE_MB}m", "tmpfs", self.store]
        self.mounted = os.geteuid() == 0 and subprocess.run(mount).returncode == 0
        try:
            yield
        finally:
            if self.mounted:
                subprocess.run(["umount", "--lazy", self.store], check=True)

    @contextmanager
    def _full_store(self):
        """Without a disk of its own, a store that refuses writes has to do."""
        ballast = self.store / "ballast"
        if self.mounted:
            with ballast.open("wb", buffering=0) as file:
                try:
                    for _ in range(STORE_MB + 1):
                        file.write(bytes(2**20))
                except OSError as error:
                    if error.errno != errno.ENOSPC:
                        raise
        else:
            self.store.chmod(0)
        try:
            yield
        finally:
            self.store.chmod(0o700)
            ballast.unlink(missing_ok=True)

    @contextmanager
    def _second_scheduler(self):
        command = [*SNOWPIT, "manage", "scheduler"]
        with subprocess.Popen(command, env=self.site.environment) as scheduler:
            try:
                yield
            finally:
                scheduler.kill()

    def _audit(self):
        audit = subprocess.run(
            [sys.executable, "-m", "tests.faults.audit", *map(str, self.accepted)],
            cwd=CHECKOUT,
            env=self.site.environment,
            capture_output=True,
            text=True,
        )
        assert audit.returncode == 0, audit.stderr
        return json.loads(audit.stdout) | {"faults": dict(self.done)}
