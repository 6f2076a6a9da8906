"""The commands that talk to a site, when what answers is not a sound Snowpit site."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from snowpit.client import credentials
from snowpit.client.site import BadSetting, Site, origin_of
from tests.cli.kit import called, refusal


@pytest.fixture(autouse=True)
def logged_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SNOWPIT_CONFIG", str(tmp_path / "config"))
    for variable in ("SNOWPIT_SITE", "SNOWPIT_TOKEN"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def server():
    """Gives the `answers` in turn, and notes each request's path and token in `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            running.asked.append((self.path, self.headers["Authorization"]))
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = running.answers.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.url, running.asked = f"http://127.0.0.1:{running.server_port}", []
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running
        running.shutdown()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("club.example", "https://club.example"),
        (" HTTPS://Club.Example:443/ladders/x/?y ", "https://club.example"),
        ("localhost:8000", "http://localhost:8000"),
        ("http://[::1]:8000/api/v1/", "http://[::1]:8000"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize("typed", ["", "my site", "ftp://x", "http://x:port", "http://[", "a..b"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadSetting, match="is not a web address"):
        origin_of(typed)


def test_a_site_that_is_down():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        assert refusal("login", address, status=1).startswith(f"Cannot reach http://{address}")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((200, {}, b"<html>"), "does not answer as a Snowpit site"),
        ((404, {}, b"\xff"), "does not answer as a Snowpit site"),
        ((502, {}, b"Bad Gateway"), "is down (HTTP 502)"),
        ((301, {"Location": "/moved/api/v1/games/"}, b""), "/moved. If the site is there"),
        ((400, {}, {"error": {"message": "No\x1b]0;title\x07."}}), "No\ufffd]0;title\ufffd."),
    ],
)
def test_a_wrong_address_gets_a_sentence_and_never_the_token(server, answer, words):
    server.answers = [answer]
    assert words in refusal("login", server.url, typed="secret", status=1)
    assert server.asked == [("/api/v1/games/", None)]


def test_a_list_waits_when_asked_to_and_stays_on_its_site(server):
    server.answers = [
        (200, {}, {"results": [1], "next": f"{server.url}/elsewhere/?page=2"}),
        (429, {"Retry-After": "1"}, b""),
        (200, {}, {"results": [2], "next": None}),
    ]
    assert list(Site(server.url, "key").each("bots/", int)) == [1, 2]
    assert server.asked[1:] == [("/api/v1/bots/?page=2", "Token key")] * 2


def test_submit_sits_out_a_restart_of_the_site(server):
    waiting = {"id": 1, "bot_id": 1, "name": "bot", "ladder": "l", "version": 1, "page": "/p/"}
    waiting |= {"owner": "ada", "status": "pending", "stage": "queued"}
    account = {"name": "ada", "quotas": {"upload_mb": 1}}
    server.answers = [(200, {}, account), (201, {}, waiting), (503, {}, b"")]
    server.answers.append((200, {}, waiting | {"status": "active"}))
    credentials.remember(server.url, "key")
    Path("bot.py").write_text("pass")
    assert called("submit", "l", "bot.py").stdout.startswith("Accepted: bot, version 1")


def test_a_token_goes_only_to_its_own_site(monkeypatch):
    credentials.remember("https://first.example", "kept")
    monkeypatch.setenv("SNOWPIT_SITE", "second.example")
    monkeypatch.setenv("SNOWPIT_TOKEN", "given")
    links = (f"https://{name}.example/matches/1/" for name in ("first", "second", "third"))
    assert [credentials.linked_site(link).token for link in links] == ["kept", "given", None]
    assert credentials.chosen_site("first.example").token == "kept"
    monkeypatch.delenv("SNOWPIT_SITE")
    assert credentials.linked_site("https://third.example/matches/1/").token is None


def test_with_no_login_or_a_damaged_one_it_says_what_to_do(server):
    assert "Run `snowpit login SITE`" in refusal("status", status=2)
    assert f"not logged in to {server.url}" in refusal("status", "--site", server.url, status=2)
    credentials.remember(server.url, "key")
    credentials.logins_file().write_text("{")
    assert "is damaged. Delete it" in refusal("status", status=2)
