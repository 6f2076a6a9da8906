"""`snowpit play`, interrupted, killed and frozen."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.processes import still_running
from tests.seats import EXAMPLE

# It never reads again, so only the referee can end it.
STICKS = EXAMPLE.read_text().replace(
    "        answer =",
    "        while message['id'] == 60 and __import__('time').process_time() < 60:\n"
    "            pass\n"
    "        answer =",
)


@contextmanager
def playing(tmp_path, code, *flags):
    """Once the first game is over, gives the command and all the processes under it."""
    (tmp_path / "bot.py").write_text(code)
    (tmp_path / "tmp").mkdir()
    command = [sys.executable, "-m", "snowpit", "play", "melding-snow", "bot.py", "house:random"]
    with subprocess.Popen(
        [*command, "--replays", "replays", *flags],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "tmp")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as run:
        family = [psutil.Process(run.pid)]
        try:
            until(lambda: len(list(tmp_path.glob("replays/*"))) > 1)
            family += family[0].children(recursive=True)
            yield run, family
        finally:
            signal_all(family, signal.SIGKILL)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda each: each.name)
def test_an_interruption_prints_the_result_so_far_and_leaves_nothing(tmp_path, jobs, number):
    with playing(tmp_path, STICKS, "--games", "999", "--clock", "99000+0", "--jobs", jobs) as (
        run,
        family,
    ):
        os.killpg(run.pid, number)
        out, err = run.communicate(timeout=60)
        until(lambda: not still_running(family))
    assert run.returncode == 130
    assert err.startswith("Stopped after ")
    assert err.endswith(" of 999 games.\n")
    assert "house:random" in out
    assert list((tmp_path / "tmp").iterdir()) == []


def test_workers_stop_their_bots_if_the_command_is_killed(tmp_path):
    with playing(tmp_path, STICKS, "--games", "999", "--clock", "99000+0", "--jobs", "2") as (
        run,
        family,
    ):
        run.kill()
        until(lambda: not still_running(family))
        assert len(family) > 3


@pytest.mark.matrix
def test_a_sound_bot_does_not_fault_on_a_host_that_is_frozen_for_ten_seconds(tmp_path, native):
    thinks = EXAMPLE.read_text().replace(
        "        answer =", "        sum(range(10**5))\n        answer ="
    )
    with playing(tmp_path, thinks, "--games", "16", "--json", "--sandbox", "native") as (
        run,
        family,
    ):
        signal_all(family, signal.SIGSTOP)
        assert len(list(tmp_path.glob("replays/*"))) < 16
        time.sleep(10)
        signal_all(family, signal.SIGCONT)
        out, err = run.communicate(timeout=60)
    assert [json.loads(line)["faults"] for line in out.splitlines()] == [[]] * 16, err
