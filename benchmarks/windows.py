"""An author's commands on Windows' own Python, under Wine: python -m benchmarks.windows

It needs Debian's `wine` and `wine64`, and micromamba. What it downloads stays in .tools/windows.
Wine's CPU times cannot be trusted, so the bots get a long clock, and no time is reported.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from tests.servers import TOOLS

CHECKOUT = Path(__file__).parents[1]
HOME = TOOLS / "windows"
WINE = {"WINEPREFIX": str(HOME / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
VERSION = "3.12"
GAME = "melding-snow"
CLOCK = ["--clock", "600000+20"]
BOT = "mon bot é"
COMMANDS = {
    "Accepted": ["check", GAME, BOT, *CLOCK],
    "house:greedy": ["play", GAME, BOT, "house:greedy", "--games=4", "--replays=games", *CLOCK],
    "Elo": ["compare", GAME, BOT, "house:random", "--max-games=40", *CLOCK],
    "games": ["tune", GAME, BOT, "--players=2", "--max-games=100", *CLOCK],
    BOT: ["tournament", GAME, BOT, "house:random", "--sandbox=none", "--deals=1", *CLOCK],
}
"""By something that each must print."""


def install() -> None:
    HOME.mkdir(parents=True, exist_ok=True)
    no_downloads = {"WINEDLLOVERRIDES": "mscoree,mshtml="}
    subprocess.run(["wineboot", "--init"], env=os.environ | WINE | no_downloads, check=True)
    subprocess.run(["wineserver", "--wait"], env=os.environ | WINE, check=True)
    create = ["micromamba", "create", "-qy", "--platform=win-64", "-c", "conda-forge"]
    subprocess.run([*create, "-p", HOME / "python", f"python={VERSION}"], check=True)
    (HOME / "python/DLLs/_wmi.pyd").unlink()  # it hangs under Wine
    listed = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    # pip reads markers as this machine would, whatever platform it is given.
    wanted = [each for each in listed if not Requirement(each).marker]
    pip = [sys.executable, "-m", "pip", "install", "-q", "-c", CHECKOUT / "constraints.txt"]
    target = ["--platform=win_amd64", f"--python-version={VERSION}", "--only-binary=:all:"]
    packages = f"--target={HOME / 'packages'}"
    subprocess.run([*pip, *target, packages, *wanted, "colorama"], check=True)


def snowpit(folder: Path, *words: str, expected: str = "") -> None:
    paths = (CHECKOUT, CHECKOUT / "platform", HOME / "packages")
    (HOME / "python/Lib/site-packages/snowpit.pth").write_text("".join(f"Z:{x}\n" for x in paths))
    done = subprocess.run(
        ["wine", HOME / "python/python.exe", "-m", "snowpit", *words],
        cwd=folder,
        env=os.environ | WINE | {"WINEDLLOVERRIDES": "ucrtbase=n"},
        input="",
        capture_output=True,
        encoding="cp1252",  # what Windows' Python writes to a pipe
        errors="replace",
        timeout=600,
        check=False,
    )
    said = done.stdout + done.stderr
    # A comparison of so few games may find no gain, which is status 1.
    assert done.returncode <= (words[0] in ("compare", "tune")), said
    assert expected in done.stdout, said
    assert "Traceback" not in said, said
    print(f"snowpit {words[0]}: it works", flush=True)


def main() -> None:
    if not (HOME / "packages").exists():
        install()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        snowpit(folder, "new", GAME, BOT)
        for expected, words in COMMANDS.items():
            snowpit(folder, *words, expected=expected)
        replay = str(min(folder.glob("games/*.json")).relative_to(folder))
        snowpit(folder, "verify", replay)
        snowpit(folder, "view", replay, "--save=game.html")
        assert (folder / "game.html").stat().st_size


if __name__ == "__main__":
    main()
