"""Snowpit installed away from its checkout, as `pip install` leaves it."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path

import pytest
import requests

from arena import parts
from arena.games import find_game
from arena.games.registry import BUILT_IN
from snowpit.source_tree import source_files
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


def install(what, home, **variables):
    venv.create(home, symlinks=True)
    # The dependencies are borrowed. A folder named here has its own .pth files ignored, and so
    # the checkout's editable installation stays out of sight.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    pip = [home / "bin/python", "-m", "pip", "install", "--ignore-installed", *OFFLINE]
    run(*pip, what, cwd=home, env=os.environ | variables)


def an_author_with_no_compiler_gets_the_command_from(site, home):
    page = requests.get(f"{site.url}/downloads/", timeout=60).text
    install(re.search(r"pip install (http[^\s<]+)", page)[1], home, CC="false")
    where = "import arena.melds as melds; print(melds.COMPILED, melds.__file__)"
    assert run(home / "bin/python", "-c", where, cwd=home).startswith(f"False {home}")
    said = run(home / "bin/snowpit", "--version")
    assert said == f"snowpit {site.api('version/')['version']}\n"
    run(home / "bin/snowpit", "new", "melding-snow", "mine", cwd=home)
    assert "Accepted" in run(home / "bin/snowpit", "check", "melding-snow", "mine", cwd=home)


@pytest.mark.matrix
@pytest.mark.parametrize("origin", [a_wheel, a_git_url])
def test_play_and_serve_work_outside_the_checkout(native, repository, tmp_path, origin):
    home = tmp_path / "environment"
    install(origin(repository, tmp_path), home)
    shutil.rmtree(repository)

    where = "import arena.melds._fast as c; print(c.__file__)"
    assert run(home / "bin/python", "-c", where, cwd=tmp_path).startswith(str(home))
    site = RunningSite(tmp_path / "data", "--workers=1", command=[home / "bin/snowpit"])
    played = site.run("play", "melding-snow", "house:master", "house:greedy", "--json")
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
        # Nothing was lost in packing: the site has every file that a checkout has.
        package = requests.get(f"{site.url}/snowpit.tar.gz", timeout=60).content
        with tarfile.open(fileobj=io.BytesIO(package)) as archive:
            names = {name.removeprefix("snowpit/") for name in archive.getnames()}
        assert names == {*source_files(), "setup.cfg"}
        if origin is a_wheel:
            an_author_with_no_compiler_gets_the_command_from(site, tmp_path / "laptop")
