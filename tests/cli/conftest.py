import subprocess
import sys

import pytest


@pytest.fixture
def snowpit(tmp_path, monkeypatch):
    """Runs the real command in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "snowpit", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stdout + done.stderr
        assert "snowpit/cli" not in done.stderr, done.stderr
        return done

    return run
