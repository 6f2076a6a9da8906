"""Organisers' games, installed in folders that a fresh Python gets on its path."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

EXAMPLE = Path(__file__).parents[1] / "examples" / "own-game"
OFFLINE = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]


def install_example(root, *options):
    source = shutil.copytree(EXAMPLE, root / "source")
    pip = [sys.executable, "-m", "pip", "install", *OFFLINE, "--target", root / "site"]
    done = subprocess.run([*pip, *options, source], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return root / "site"


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    """A folder into which pip has installed the example game, from a wheel."""
    return install_example(tmp_path_factory.mktemp("own-game"))


def distribution(site, name, entry_points, files):
    """What pip would leave for a package with those files."""
    info = f"{name}-1.0.dist-info"
    files = files | {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n",
        f"{info}/entry_points.txt": entry_points,
    }
    files[f"{info}/RECORD"] = "\n".join(f"{file},," for file in files)
    for file, text in files.items():
        (site / file).parent.mkdir(parents=True, exist_ok=True)
        (site / file).write_text(dedent(text), encoding="utf-8")


def variation(site, game, files, parts=True):
    """Icicles under another id, with those files in its package. It needs the example too."""
    rules = f"from icicles import *\nclass Own(Icicles):\n    id = title = {game!r}\n"
    entry_points = f"[snowpit.games]\n{game} = {game}:Own\n"
    if parts:
        entry_points += f"[snowpit.parts]\n{game} = {game}\n"
    files = files | {"__init__.py": rules + files.get("__init__.py", "")}
    distribution(site, game, entry_points, {f"{game}/{name}": text for name, text in files.items()})


def on_path(sites):
    return {"PYTHONPATH": os.pathsep.join(map(str, sites))}


def python(*arguments, sites, cwd=None):
    return subprocess.run(
        [sys.executable, *map(dedent, arguments)],
        env=os.environ | on_path(sites),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=120,
    )
