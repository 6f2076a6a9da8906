import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def snowpit(tmp_path, monkeypatch):
    """Runs the real command in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, typed=""):
        command = [sys.executable, "-m", "snowpit", *map(str, arguments)]
        done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stdout + done.stderr
        assert "snowpit/cli" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def portable(monkeypatch):
    """Commands run as on Windows: no Linux-only module, compiler, Docker or Django."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("portable")))


@pytest.fixture
def sandbox_name(box, request):
    """Each back end that confines, within reach of a subprocess."""
    if box.name != "docker":
        yield box.name
        return
    from tests.docker_engine import using

    with using(request.getfixturevalue("engine").environment):
        yield box.name
