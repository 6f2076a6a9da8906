"""Which site a command works on."""

import subprocess
import sys

import pytest

from tests.released import RELEASES

# As if installed, and not in a checkout, whose own data folder may hold a real site.
ELSEWHERE = (
    "from snowpit import folders; folders.__file__ = '/nowhere/a/b/c.py'; "
    "from snowpit.cli import main; main()"
)


@pytest.fixture
def manage(tmp_path, monkeypatch):
    monkeypatch.delenv("SNOWPIT_DATA")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(*words):
        command = [sys.executable, "-c", ELSEWHERE, "manage", *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, timeout=120)

    return run


@pytest.mark.parametrize("words", [["adduser", "ada"], ["worker"], ["backup", "site.zip"]])
def test_no_site_is_made_by_accident(manage, tmp_path, words):
    assert f"There is no site in {tmp_path / 'snowpit'}" in manage(*words).stderr
    assert manage(*words, "--data", tmp_path / "typo").returncode == 1
    assert list(tmp_path.iterdir()) == []


def test_a_command_says_which_site_it_uses_and_a_restore_never_overwrites_it(manage, tmp_path):
    club = tmp_path / "club"
    assert manage("--data", club, "prepare").stderr == f"Making a new site in {club}\n"
    made = manage("adduser", "ada", f"--data={club}")
    assert (made.stderr, made.stdout[:8]) == (f"Using the site in {club}\n", "Made ada")
    assert list(tmp_path.iterdir()) == [club]

    refused = manage("--data", club, "restore", RELEASES[0] / "backup.zip")
    _site, cause = refused.stderr.splitlines()
    assert (refused.returncode, "already holds a site" in cause) == (1, True)
