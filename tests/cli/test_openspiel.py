"""OpenSpiel's games from the command line, with the extra and without."""

import json
import re
from pathlib import Path

import pytest

from arena.games import find_game
from tests.replays import played

pytestmark = pytest.mark.slow


@pytest.fixture
def lose_the_extra(tmp_path, monkeypatch):
    def lose():
        (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['pyspiel'] = None")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    return lose


def saved(replay):
    Path("game.json").write_text(json.dumps(replay))
    return "game.json"


def test_they_are_listed_apart_with_why_the_others_are_left_out(snowpit, lose_the_extra):
    ours, theirs, others = snowpit("games").stdout.split("OpenSpiel")
    assert ("avalanche" in ours, "openspiel-chess" in theirs) == (True, True)
    assert re.search("^hanabi +it is cooperative$", others, re.MULTILINE)
    lose_the_extra()
    assert "openspiel-" not in snowpit("games").stdout
    assert '".[openspiel]"' in snowpit("games", "openspiel-chess", status=2).stderr


def test_a_replay_can_be_watched_but_not_verified_when_the_extra_is_gone(snowpit, lose_the_extra):
    file = saved(played(find_game("openspiel-connect-four"), ["Ann", "Bo"]))
    snowpit("view", file, "--save", "with.html")
    lose_the_extra()
    assert "can only be watched" in snowpit("view", file, "--save", "without.html").stderr
    assert Path("without.html").read_text() == Path("with.html").read_text()
    assert "pip install open_spiel==" in snowpit("verify", file, status=1).stdout


def test_a_recording_that_is_cut_short_is_refused(snowpit, lose_the_extra):
    replay = played(find_game("openspiel-kuhn-poker"), ["Ann", "Bo"])
    del replay["openspiel"]["moments"][-1]
    lose_the_extra()
    assert "where its recording ends" in snowpit("view", saved(replay), status=1).stderr


def test_another_version_of_openspiel_verifies_a_replay_only_if_it_plays_alike(snowpit):
    replay = played(find_game("openspiel-kuhn-poker"), ["Ann", "Bo"])
    replay["openspiel"]["version"] = "0.1"
    snowpit("verify", saved(replay))
    replay["openspiel"]["moments"][-1]["returns"] = [9, -9]
    assert "played with OpenSpiel 0.1" in snowpit("verify", saved(replay), status=1).stdout
