"""Snowpit installed away from its checkout, as `pip install` leaves it."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import requests

from arena import parts
from arena.games import find_game
from arena.games.registry import BUILT_IN
from tests.running_site import RunningSite, eventually
from tests.services import program

CHECKOUT = Path(__file__).parents[2]
# Built with the setuptools at hand, so that the test needs no network.
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """What git would give a user, uncommitted work included."""
    git = program("git", "git")
    listing = run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT)
    for name in filter(lambda name: (CHECKOUT / name).is_file(), listing.split("\0")):
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, tmp_path / "source" / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        run(git, *arguments, cwd=tmp_path / "source")
    return tmp_path / "source"


def a_wheel(repository, folder):
    """By way of the source distribution, so that it must be whole too."""
    run(sys.executable, "-m", "build", "--no-isolation", "-o", folder / "dist", repository)
    return next(folder.glob("dist/*.whl"))


def a_git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("origin", [a_wheel, a_git_url])
def test_play_and_serve_work_outside_the_checkout(native, repository, tmp_path, origin):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    # The dependencies are borrowed. A folder named here has its own .pth files ignored, and so
    # the checkout's editable installation stays out of sight.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    install = [home / "bin/python", "-m", "pip", "install", "--ignore-installed", *OFFLINE]
    run(*install, origin(repository, tmp_path), cwd=tmp_path)
    shutil.rmtree(repository)

    where = "import arena.melds._fast as c; print(c.__file__)"
    assert run(home / "bin/python", "-c", where, cwd=tmp_path).startswith(str(packages))
    site = RunningSite(tmp_path / "data", "--workers=1", command=[home / "bin/snowpit"])
    played = site.run("play", "melding-snow", "house:greedy", "house:random", "--json")
    assert len(json.loads(played.stdout)["ranks"]) == 2

    with site:
        token = site.add_user("ada")
        assert site.verdict(site.upload(token, "snowplough"), token)["status"] == "active"
        (match, *_) = eventually(lambda: site.api("matches/?status=finished")["results"], "a match")
        pages = ["", "admin/login/", f"matches/{match['id']}/games/0/", "games/avalanche/"]
        pages.append("manual/protocol/")
        for page in pages:
            html = requests.get(f"{site.url}/{page}", timeout=60)
            assert html.status_code == 200, page
            files = re.findall(r'"(/static/[^"]+)"', html.text)
            assert files
            for file in files:
                assert requests.get(site.url + file, timeout=60).status_code == 200, file
        for game in BUILT_IN:
            for file in parts.path(find_game(game), "static").iterdir():
                served = requests.get(f"{site.url}/static/games/{game}/{file.name}", timeout=60)
                assert served.content == file.read_bytes(), file
