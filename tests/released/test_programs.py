"""What people copied from a release still builds and plays."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests import services
from tests.released.games import PATIENT
from tests.released.programs import STARTERS

TOOLS = {
    "javascript": ("node", "nodejs"),
    "c": ("gcc", "gcc"),
    "cpp": ("g++", "g++"),
    "java": ("javac", "default-jdk-headless"),
}


def python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, "-P", "-m", *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def faults_in_two_games(game, *bots, **environment):
    options = ["--games", "2", "--seed", "kept", "--sandbox", "native", "--json", *PATIENT]
    lines = python("snowpit", "play", game, *bots, *options, **environment).splitlines()
    return [json.loads(line)["faults"] for line in lines]


@pytest.mark.parametrize("language", STARTERS)
def test_a_starter_builds_and_plays_without_fault(native, release, language):
    if language in TOOLS:
        services.program(*TOOLS[language])
    bots = [release / "starters" / language, "house:greedy", "house:random"]
    assert faults_in_two_games(STARTERS[language], *bots) == [[], []]


@pytest.fixture(scope="module")
def installed(release, tmp_path_factory):
    """The environment in which the example game is an installed package."""
    folder = tmp_path_factory.mktemp("own-game")
    source = shutil.copytree(release / "own-game", folder / "source")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    python("pip", "install", *offline, "--target", folder / "site", source)
    return {"PYTHONPATH": str(folder / "site")}


def test_the_example_game_passes_the_conformance_suite(installed):
    assert python("arena.conformance", "icicles", **installed).count(" passed, ") >= 11


def test_the_example_game_is_played_by_the_house_and_by_a_bot_that_imports_it(
    native, installed, tmp_path
):
    bot = tmp_path / "bot.py"
    bot.write_text("from arena.bot import run\nrun(lambda turn: turn.sample().legal()[0])\n")
    bots = [bot, "house:search", "house:random"]
    assert faults_in_two_games("icicles", *bots, **installed) == [[], []]
