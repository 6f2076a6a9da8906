"""The programs that a release handed out: its starter bots and its example game."""

import shutil
import subprocess
from pathlib import Path

import arena
from tests.running_site import SNOWPIT

STARTERS = {
    "python": "avalanche",
    "javascript": "melding-snow",
    "c": "must-not-follow",
    "cpp": "snowball-fight",
    "java": "snowman-meltdown",
}


def record(folder):
    for language, game in STARTERS.items():
        starter = folder / "starters" / language
        shutil.rmtree(starter, ignore_errors=True)
        new = [*SNOWPIT, "new", game, starter, "--language", language]
        subprocess.run(new, check=True, capture_output=True)
        (starter / "RULES.md").unlink()
    example = Path(arena.__file__).parents[1] / "examples/own-game"
    built = shutil.ignore_patterns("__pycache__", "build", "*.egg-info")
    shutil.copytree(example, folder / "own-game", ignore=built, dirs_exist_ok=True)
