"""The C comparator, built with the address and undefined-behaviour sanitizers."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.services import absent, program

SOURCE = Path(__file__).parents[3] / "arena" / "melds"
EXERCISE = Path(__file__).with_name("exercise.py")


def exercised(source, folder):
    gcc = program("gcc", "gcc")
    runtime = subprocess.check_output([gcc, "-print-file-name=libasan.so"], text=True).strip()
    if not Path(runtime).is_file():
        absent("gcc has no address sanitizer here")
    checks = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-Wall", "-Werror"]
    module = ["-shared", "-fPIC", "-I", sysconfig.get_path("include"), "-o", folder / "_fast.so"]
    subprocess.run([gcc, *checks, *module, *source.glob("*.c")], check=True)
    # Python's own allocator would hide an overrun, and what it keeps at exit is no leak of ours.
    settings = {"LD_PRELOAD": runtime, "PYTHONMALLOC": "malloc", "ASAN_OPTIONS": "detect_leaks=0"}
    return subprocess.run(
        [sys.executable, EXERCISE, folder],
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )


@pytest.mark.slow
def test_the_sanitizers_find_nothing(tmp_path):
    done = exercised(SOURCE, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.slow
def test_they_would_find_a_read_past_the_table(tmp_path):
    source = shutil.copytree(SOURCE, tmp_path / "source")
    climbing = source / "climbing.c"
    climbing.write_text(climbing.read_text().replace("0, MELD_COUNT - 1,", "0, MELD_COUNT,"))
    done = exercised(source, tmp_path)
    assert done.returncode != 0
    assert "global-buffer-overflow" in done.stderr
