"""How long the learning example takes, from training to an uploaded bot that beats house:greedy.

python -m benchmarks.learning

It runs the commands of docs/learning.md, and then uploads the bot to a new site.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import GAME
from benchmarks.sites import QuietSite

EXAMPLE = Path(__file__).parents[1] / "examples" / "learning"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        folder, began = shutil.copytree(EXAMPLE, Path(home, "learner")), time.monotonic()

        def step(title: str, *arguments: object, **environment: str) -> str:
            command = [sys.executable, *map(str, arguments)]
            said = subprocess.check_output(command, env=os.environ | environment, text=True)
            print(
                f"{time.monotonic() - began:4.0f} s  {title}: {said.splitlines()[-1]}", flush=True
            )
            return said

        step("trained", folder / "train.py")
        rivals = (folder, "house:greedy", "--min-games", 400, "--json")
        compared = json.loads(step("compared", "-m", "snowpit", "compare", GAME, *rivals))
        with QuietSite(Path(home, "data")).with_only(GAME) as site:
            login = {"SNOWPIT_SITE": site.url, "SNOWPIT_TOKEN": site.add_user("ada")}
            step("uploaded", "-m", "snowpit", "submit", GAME, folder, **login)
    sys.exit(None if compared["verdict"] == "stronger" else "It does not beat house:greedy.")


if __name__ == "__main__":
    main()
