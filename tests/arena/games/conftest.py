import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[3] / "examples" / "own-game"


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    """A folder into which pip has installed the example game."""
    root = tmp_path_factory.mktemp("own-game")
    source = shutil.copytree(EXAMPLE, root / "source")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", root / "site", source]
    done = subprocess.run(install, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return root / "site"
