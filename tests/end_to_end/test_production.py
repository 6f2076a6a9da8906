"""The set-up for many machines, on real PostgreSQL, Redis and S3 servers."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest

from arena.replay import read_replay, verify
from tests.running_site import SNOWPIT, RunningSite, eventually
from tests.servers import S3, PostgreSQL, Redis

CHECKOUT = Path(__file__).parents[2]


@contextmanager
def worker_elsewhere(site, data):
    environment = site.environment | {"SNOWPIT_DATA": str(data)}
    with subprocess.Popen([*SNOWPIT, "manage", "worker"], env=environment) as worker:
        try:
            yield worker
        finally:
            worker.terminate()


@pytest.mark.matrix
def test_workers_that_share_only_the_three_services_join_play_and_leave(native, tmp_path):
    with ExitStack() as stack:
        database, redis, s3 = (stack.enter_context(each()) for each in (PostgreSQL, Redis, S3))
        shared = database.environment | redis.environment | s3.environment
        site = RunningSite(tmp_path / "site", "--workers=0", **shared).with_only("melding-snow")
        stack.enter_context(site)
        sql = stack.enter_context(psycopg.connect(database.url, autocommit=True))

        def has_played_the_upload(worker):
            return sql.execute(
                "SELECT id FROM matches_match WHERE counted AND languages ? 'python' "
                "AND worker LIKE %s",
                [f"%-{worker.pid}-%"],
            ).fetchone()

        token = site.add_user("ada")
        submission = site.upload(token, "snowplough")
        with worker_elsewhere(site, tmp_path / "first") as first:
            assert site.verdict(submission, token)["status"] == "active"
            eventually(lambda: has_played_the_upload(first), "the first worker to play it")
            second = stack.enter_context(worker_elsewhere(site, tmp_path / "second"))
            workers = "SELECT count(*) FROM operations_worker"
            eventually(lambda: sql.execute(workers).fetchone() == (2,), "the second to join")
        assert (first.returncode, sql.execute(workers).fetchone()) == (0, (1,))

        site.upload(site.add_user("bob"), "sledge")
        (match,) = eventually(lambda: has_played_the_upload(second), "the second to play it")
        address = site.api(f"matches/{match}/")["replays"][0]
        verify(read_replay(site.get(address).content))
        keys = [each["Key"] for each in s3.client.list_objects_v2(Bucket="snowpit")["Contents"]]
        assert {"sources", "builds", "matches"} <= {key.split("/")[0] for key in keys}
    assert not list(tmp_path.glob("*/files")) + list(tmp_path.glob("*/*.sqlite3"))


@pytest.mark.matrix
def test_the_platforms_tests_pass_on_postgresql_and_redis():
    with PostgreSQL() as database, Redis() as redis:
        tests = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "."],
            cwd=CHECKOUT / "tests/platform",
            env=os.environ | database.environment | redis.environment,
            capture_output=True,
            text=True,
        )
    assert tests.returncode == 0, tests.stdout + tests.stderr


def test_djangos_deployment_check_is_clean(tmp_path):
    site = RunningSite(tmp_path / "data", SNOWPIT_URL="https://snowpit.example")
    checked = site.run("manage", "check", "--deploy")
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr
