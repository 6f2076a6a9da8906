"""Services that go silent, and one that is not who it says."""

import subprocess

import pytest

from tests.running_site import RunningSite
from tests.servers import S3, PostgreSQL, Redis

FREEZING = """
import os, signal
{before}
os.kill({pid}, signal.SIGSTOP)
try:
    {then}
except Exception as error:
    print(type(error).__name__, error)
finally:
    os.kill({pid}, signal.SIGCONT)
{before}
"""
WAKE = "from snowpit.operations.broker import wake_workers; wake_workers()"


def in_a_shell(tmp_path, code, **environment):
    site = RunningSite(tmp_path / "data", SNOWPIT_SERVICE_TIMEOUT_SECONDS="4", **environment)
    done = site.run("manage", "shell", "--no-imports", "-c", code)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_a_silent_redis_holds_nobody_up(tmp_path):
    with Redis() as redis:
        code = FREEZING.format(before=WAKE, pid=redis.process.pid, then=WAKE)
        assert in_a_shell(tmp_path, code, **redis.environment).count("Could not wake") == 1


def test_a_silent_database_is_given_up_on_and_then_found_again(tmp_path):
    before = (
        "from django.db import connection; connection.close(); cursor = connection.cursor()\n"
        "cursor.execute('SELECT pg_backend_pid()'); (backend,) = cursor.fetchone()"
    )
    code = FREEZING.format(before=before, pid="backend", then="cursor.execute('SELECT 1')")
    with PostgreSQL() as database:
        said = in_a_shell(tmp_path, code, **database.environment)
    assert "OperationalError PostgreSQL gave no answer in 4 s" in said


@pytest.mark.matrix
def test_a_silent_bucket_is_a_store_that_takes_no_files(tmp_path):
    put = "from snowpit import store; store.put('a', b'b')"
    with S3() as s3:
        # Its first write makes room, which takes longer than the deadline here.
        RunningSite(tmp_path / "data", **s3.environment).manage("shell", "-c", put)
        code = FREEZING.format(before=put, pid=s3.process.pid, then=put)
        assert "StoreError Could not store a" in in_a_shell(tmp_path, code, **s3.environment)


class SecureRedis(Redis):
    def prepare(self):
        super().prepare()
        make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=redis"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run([*make.split(), *names], cwd=self.folder, check=True, capture_output=True)
        self.command += ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
        self.command += ["--tls-cert-file", "cert", "--tls-key-file", "key"]


def test_redis_over_tls_must_have_a_certificate_that_we_trust_for_its_name(tmp_path):
    with SecureRedis() as redis:

        def wake(host, options=""):
            address = f"rediss://{host}:{redis.port}/0{options}"
            return in_a_shell(tmp_path, WAKE, SNOWPIT_REDIS_URL=address)

        trust = f"?ssl_ca_certs={redis.folder}/cert"
        assert "CERTIFICATE_VERIFY_FAILED" in wake("127.0.0.1")
        assert "mismatch" in wake("localhost", trust)
        assert "Could not wake" not in wake("127.0.0.1", trust)
