"""Real sockets against the released gunicorn command, with one process so that all meet in it."""

import io
import json
import os
import socket
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from http.client import HTTPResponse
from pathlib import Path

import psutil
import pytest
import requests

from tests.running_site import EXAMPLE_BOT, RunningSite, eventually

pytestmark = pytest.mark.slow

MB = 2**20
UPLOAD = "POST /api/v1/submissions/"
FORM = "Content-Type: multipart/form-data; boundary=x"
REPORT_A_WORKER = """
from datetime import timedelta
from django.utils import timezone
from snowpit.operations.models import Worker
offer = {"python": {"title": "Python", "version": "3"}}
seen = timezone.now() + timedelta(days=1)
Worker.objects.create(name="stand-in", sandbox="native", languages=offer, seen_at=seen)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = RunningSite(tmp_path_factory.mktemp("web") / "data", SNOWPIT_WEB_PROCESSES="1")
    site.environment.pop("DJANGO_SETTINGS_MODULE", None)
    site.manage("prepare")
    site.manage("shell", "-c", REPORT_A_WORKER)
    site.token = site.add_user("ada")
    return site


@contextmanager
def serving(site, *arguments, **environment):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        site.port = listener.getsockname()[1]
        site.url = f"http://127.0.0.1:{site.port}"
        command = [sys.executable, "-P", "-m", "gunicorn", "--config=python:snowpit.server.web"]
        server = subprocess.Popen(
            [*command, f"--bind=fd://{listener.fileno()}", *arguments],
            env=site.environment | environment,
            pass_fds=[listener.fileno()],
        )
        try:
            assert is_well(site)
            yield psutil.Process(server.pid).children()[0]
        finally:
            server.terminate()
            server.wait(60)


def is_well(site):
    return requests.get(f"{site.url}/ladders/melding-snow/", timeout=60).ok


def begin(site, line, *headers, body=b"", end="\r\n\r\n"):
    client = socket.create_connection(("127.0.0.1", site.port), timeout=60)
    head = [f"{line} HTTP/1.1", "Host: localhost", f"Authorization: Token {site.token}", *headers]
    client.sendall(("\r\n".join(head) + end).encode() + body)
    return client


def error_of(client):
    with client, HTTPResponse(client) as response:
        response.begin()
        return response.status, json.load(response)["error"]["message"]


def held_files(process, site):
    """The sizes of the nameless files that it has in the data folder."""
    sizes = []
    for link in Path(f"/proc/{process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            if (name := str(link.readlink())).startswith(str(site.data)) and "(deleted)" in name:
                sizes.append(link.stat().st_size)
    return sizes


def heavy_bot(megabytes):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write(EXAMPLE_BOT, "bot.py")
        archive.writestr("weights.bin", os.urandom(megabytes * MB))
    return packed.getvalue()


class TestAsReleased:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def process(cls, site):
        with serving(site, SNOWPIT_PROXIES="1") as process:
            yield process

    @pytest.mark.matrix
    def test_slow_senders_hold_no_thread_and_little_memory(self, site, process):
        before = process.memory_info().rss
        with ExitStack() as clients:
            for _ in range(40):
                length = f"Content-Length: {40 * MB}"
                clients.enter_context(begin(site, UPLOAD, FORM, length, body=bytes(2 * MB)))
                clients.enter_context(begin(site, "POST /upload/", "Content-Length: 9", body=b"a"))
                clients.enter_context(begin(site, "GET /", end="\r\nAccept"))
            eventually(lambda: sum(held_files(process, site)) > 78 * MB, "the bodies to be on disk")
            assert is_well(site)
            assert process.num_threads() < 80
            assert process.memory_info().rss - before < 50 * MB
        eventually(lambda: not held_files(process, site), "abandoned bodies to go")

    @pytest.mark.parametrize("headers", [(), ("Expect: 100-continue",)])
    def test_an_oversized_upload_is_refused_before_it_is_sent(self, site, headers):
        client = begin(site, UPLOAD, FORM, f"Content-Length: {60 * MB}", *headers)
        assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 413"
        assert "60.0 MB, and the limit is 50 MB" in error_of(client)[1]

    def test_a_client_that_sends_it_all_first_still_reads_the_refusal(self, site):
        client = begin(site, UPLOAD, FORM, f"Content-Length: {60 * MB}", body=bytes(60 * MB))
        assert error_of(client)[0] == 413

    @pytest.mark.parametrize("headers", [(), ("Content-Length: 3",)])
    def test_chunks_are_refused_before_they_end(self, site, headers):
        client = begin(site, UPLOAD, "Transfer-Encoding: chunked", *headers, body=b"1\r\na\r\n")
        assert error_of(client) == (400, "Send the request with a Content-Length, not in chunks.")

    def test_a_body_within_the_limit_is_asked_for(self, site):
        with begin(site, UPLOAD, FORM, "Content-Length: 9", "Expect: 100-continue") as client:
            assert client.recv(12) == b"HTTP/1.1 100"

    def test_an_endless_address_is_refused(self, site):
        assert "4,094" in error_of(begin(site, "GET /api/v1/ladders/?" + "a" * 5000))[1]

    def test_reading_goes_on_while_uploads_are_stuck_in_intake(self, site, process):
        source = heavy_bot(2)
        database = sqlite3.connect(site.data / "snowpit.sqlite3", isolation_level=None)
        site.api("submissions/", site.token)  # a token's first use is a write
        with closing(database), ThreadPoolExecutor(12) as senders:
            database.execute("BEGIN IMMEDIATE")
            sent = [
                senders.submit(site.upload, site.token, f"rush{n}", source, filename="bot.zip")
                for n in range(12)
            ]
            eventually(lambda: sum(held_files(process, site)) > 12 * len(source), "all to arrive")
            assert is_well(site)
            assert not any(each.done() for each in sent)
            database.execute("ROLLBACK")
            assert {each.result()["status"] for each in sent} == {"pending"}

    def test_slow_readers_hold_no_thread_and_little_memory(self, site, process):
        upload = site.upload(site.token, "heavy", heavy_bot(12), filename="bot.zip")
        route = f"submissions/{upload['id']}/source/"
        whole, before = site.get(route, site.token).content, process.memory_info().rss
        with ExitStack() as stack:
            readers = [stack.enter_context(begin(site, f"GET /api/v1/{route}")) for _ in range(20)]
            assert all(reader.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200" for reader in readers)
            assert is_well(site)
            assert process.memory_info().rss - before < 60 * MB
            with HTTPResponse(readers[0]) as response:
                response.begin()
                assert response.read() == whole
        assert len(zipfile.ZipFile(io.BytesIO(whole)).read("weights.bin")) == 12 * MB

    def test_an_export_is_streamed(self, site):
        response = site.get("ladders/melding-snow/results/")
        assert response.headers["Transfer-Encoding"] == "chunked"
        assert json.loads(response.content)["ladder"] == "melding-snow"

    def test_a_visitor_is_counted_by_the_address_that_the_proxy_saw(self, site):
        headers = {"X-Forwarded-For": "192.0.2.1, 192.0.2.2", "X_Forwarded_For": "192.0.2.3"}
        requests.get(site.url, headers=headers, timeout=60)
        counted = {path.name for path in (site.data / "cache" / "limits").rglob("*")}
        keys = [sha256(f"visitor 192.0.2.{n}".encode()).hexdigest() for n in (1, 2, 3)]
        assert [key in counted for key in keys] == [False, True, False]


class TestWithTightLimits:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def process(cls, site):
        limits = {"SNOWPIT_WEB_TIMEOUT_SECONDS": "3", "SNOWPIT_WEB_BUFFER_MB": "20"}
        with serving(site, "snowpit.wsgi:application", **limits) as process:
            yield process

    def test_whoever_stalls_is_let_go(self, site, process):
        upload = site.upload(site.token, "stalled", heavy_bot(12), filename="bot.zip")
        download = f"GET /api/v1/submissions/{upload['id']}/source/"
        body = begin(site, UPLOAD, FORM, f"Content-Length: {5 * MB}", body=bytes(MB))
        with (
            begin(site, "GET /", end="\r\nAccept") as headers,
            begin(site, "GET /healthz", end="\r\n\r\nGET / HT") as second,
            begin(site, download) as reader,
        ):
            reader.recv(1)
            assert "too many large downloads" in error_of(begin(site, download))[1]
            assert error_of(body)[0] == 408
            assert headers.recv(1) == b""
            assert second.makefile("rb").read().count(b"HTTP/1.1 ") == 1
            eventually(lambda: not any(c.raddr for c in process.net_connections()), "it to hang up")
        assert held_files(process, site) == []
        assert site.get(f"submissions/{upload['id']}/source/", site.token).content

    def test_large_uploads_have_only_so_much_room_and_small_ones_go_on(self, site, process):
        with begin(site, UPLOAD, FORM, f"Content-Length: {20 * MB}", body=bytes(19 * MB)):
            eventually(lambda: sum(held_files(process, site)) > 18 * MB, "the room to fill")
            status, message = error_of(begin(site, UPLOAD, FORM, f"Content-Length: {5 * MB}"))
            assert (status, "too many large uploads" in message) == (503, True)
            assert site.upload(site.token, "small")["status"] == "pending"
        eventually(lambda: not held_files(process, site), "the room to empty")
        assert site.upload(site.token, "next", heavy_bot(5), filename="bot.zip")["id"]
