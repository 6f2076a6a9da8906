import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from arena.games import find_game
from tests.replays import MARKUP, played


@pytest.fixture
def document(snowpit):
    document = played(find_game("avalanche"), ["Zoë", MARKUP])
    Path("game.json").write_text(json.dumps(document))
    return document


def test_it_saves_one_page_that_names_no_other_file_and_holds_no_users_markup(snowpit, document):
    assert snowpit("view", "game.json", "--save", "game.html").stdout == "game.html\n"
    page = Path("game.html").read_text("utf-8")
    assert "<title>Avalanche: Zoë, &lt;/script&gt;" in page
    assert MARKUP not in page
    assert "<script src" not in page
    assert "url(" not in page


def test_a_replay_as_people_save_it_gives_the_same_page(snowpit, document):
    text = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    Path("packed").write_bytes(gzip.compress(text.encode("utf-16")))
    snowpit("view", "game.json", "--save", "clean.html")
    snowpit("view", "packed", "--save", "packed.html")
    assert Path("clean.html").read_bytes() == Path("packed.html").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_it_hands_the_page_to_the_users_browser(snowpit, document, tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\nprintf %s "$1" > opened\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    page = Path(snowpit("view", "game.json").stdout.strip())
    assert Path("opened").read_text() == page.as_uri()
    assert "<h1>Avalanche" in page.read_text("utf-8")


def test_with_no_browser_it_says_what_to_open(snowpit, document, tmp_path, monkeypatch):
    for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "TERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    if sys.platform != "linux":
        pytest.skip("other systems always have a browser")
    done = snowpit("view", "game.json")
    assert Path(done.stdout.strip()).exists()
    assert "Open that file" in done.stderr


def test_a_bad_replay_gets_a_sentence_and_no_page(snowpit, document):
    Path("short.json").write_text(json.dumps(document)[:200])
    document["steps"][1]["move"] = "play the fool"
    Path("wrong.json").write_text(json.dumps(document))
    for file, status, words in [
        ("short.json", 1, "short.json: It is cut short"),
        ("wrong.json", 1, "wrong.json: Step 1: 'play the fool' is not legal"),
        ("absent.json", 2, "Cannot read absent.json: No such file"),
        (".", 2, "Cannot read ."),
    ]:
        assert snowpit("view", file, "--save", "game.html", status=status).stderr.startswith(words)
    assert not Path("game.html").exists()


def test_it_never_saves_over_the_replay_or_fails_in_silence(snowpit, document):
    assert (
        "the replay itself"
        in snowpit("view", "game.json", "--save", "./game.json", status=2).stderr
    )
    assert json.loads(Path("game.json").read_text()) == document
    assert "Cannot write" in snowpit("view", "game.json", "--save", "no/such.html", status=2).stderr


def test_it_needs_no_django():
    script = "import sys, snowpit.cli.view; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
