"""Runs tests again as `nobody`, since the sandbox must hold with root's powers and without."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from tests.services import absent

NOBODY = 65534
CHECKOUT = Path(__file__).resolve().parents[1]
AS_NOBODY = {"user": NOBODY, "group": NOBODY, "extra_groups": []}


def rerun(*files, select="native"):
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        pytest.skip("these tests already run as an ordinary user")
    with tempfile.TemporaryDirectory(prefix="snowpit-nobody-") as home:
        os.chown(home, NOBODY, NOBODY)
        checkout = _within_reach(CHECKOUT, Path(home, "checkout"))
        packages = _within_reach(Path(sysconfig.get_path("purelib")), Path(home, "packages"))
        result = subprocess.run(
            [
                *(_interpreter(), "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"),
                *("-k", f"({select}) and not ordinary_user"),
                *(checkout / Path(file).resolve().relative_to(CHECKOUT) for file in files),
            ],
            cwd=home,
            env={
                "HOME": home,
                "TMPDIR": home,
                "PATH": os.defpath + ":/usr/local/bin",
                "PYTHONPATH": f"{checkout}:{checkout / 'platform'}:{packages}",
                "CI": os.environ.get("CI", ""),
            },
            capture_output=True,
            text=True,
            timeout=900,
            **AS_NOBODY,
        )
    assert result.returncode == 0, result.stdout + result.stderr
    assert " passed" in result.stdout, result.stdout


def _is_within_reach(path):
    return all(folder.stat().st_mode & 0o001 for folder in (path, *path.parents))


def _within_reach(folder, copy):
    if _is_within_reach(folder):
        return folder
    return shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(".venv", ".tools", ".git"))


def _interpreter():
    """Ours may sit in root's home; any of the same version can use our packages."""
    version = sysconfig.get_python_version()
    for path in (Path(sys.executable).resolve(), Path(f"/usr/bin/python{version}")):
        if path.exists() and _is_within_reach(path):
            return path
    return absent(f"no Python {version} that an ordinary user can run")
