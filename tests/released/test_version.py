import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.running_site import SNOWPIT

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"
VERSION = tomllib.loads(PYPROJECT.read_text())["project"]["version"]


def test_the_command_gives_the_version():
    assert subprocess.check_output([*SNOWPIT, "--version"], text=True) == f"snowpit {VERSION}\n"


def test_no_other_command_waits_for_the_packages_metadata():
    script = "import sys, snowpit.cli; print('importlib.metadata' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/", "/no-such-page/"])
def test_the_footer_gives_the_version(client, address):
    assert f"Snowpit {VERSION}:" in client.get(address).text.partition("<footer")[2]


@pytest.mark.django_db
def test_the_api_gives_the_version_to_anyone(client):
    assert client.get("/api/v1/version/").json() == {"version": VERSION}
