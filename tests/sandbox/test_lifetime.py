"""Nothing is left behind, however a program, its warden or its worker ends."""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from sandbox import Cause, Ending, Limits, Program, SandboxError
from sandbox.folders import remove_tree
from sandbox.scratch import Scratch, reap_scratch
from tests.ordinary_user import CHECKOUT
from tests.processes import alive
from tests.sandbox.programs import eventually, line, python, run

SPINNER = """
    import os, time
    open(os.environ["TMPDIR"] + "/file", "w").close()
    print(os.getpid())
    while time.process_time() < 60: pass
"""
WORKER = """
import sys
from pathlib import Path
from sandbox import Limits, open_sandbox
from tests.processes import alive
from tests.sandbox.programs import line, python
box = open_sandbox(sys.argv[1])
process = box.start(python(box, Path(sys.argv[2]), sys.argv[3], sys.argv[2]), Limits())
process.send(bytes(1 << 20))
print(line(process), flush=True)
input()
"""


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """Where this test's scratch folders go."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


def running_with(argument):
    everyone = psutil.process_iter(["cmdline"])
    return [process for process in everyone if str(argument) in (process.info["cmdline"] or ())]


def test_a_killed_worker_leaves_nothing(box, tmp_path, temporary, request):
    variables = request.getfixturevalue("engine").environment if box.image else {}
    with subprocess.Popen(
        [sys.executable, "-c", WORKER, box.name, tmp_path / "bot", SPINNER],
        cwd=CHECKOUT,
        env=os.environ | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as worker:
        assert worker.stdout.readline()
        bots = [each for each in running_with(tmp_path / "bot") if each.pid != worker.pid]
        helpers = psutil.Process(worker.pid).children(recursive=True)
        assert len(bots) == 1
        worker.kill()
    eventually(lambda: not any(map(alive, [*bots, *helpers])))
    assert not list(temporary.iterdir())


def test_a_builds_stragglers_die_with_it(box, tmp_path):
    code = "import os, time; os.fork() and os._exit(0); os.fork(); time.sleep(60)"
    result = box.build(python(box, tmp_path, code, tmp_path), Limits(), seconds=30)
    assert result.ending == Ending(Cause.EXITED)
    assert not running_with(tmp_path)


def test_many_runs_leave_no_descriptor_process_or_folder(any_box, tmp_path, temporary):
    def run_each_kind():
        run(any_box, python(any_box, tmp_path / "bot", "1 / 0", tmp_path))
        any_box.start(python(any_box, tmp_path / "bot", SPINNER, tmp_path), Limits()).stop()
        with pytest.raises(SandboxError):
            any_box.start(Program(("no-such-tool",), tmp_path / "bot"), Limits())

    run_each_kind()
    us = psutil.Process()
    descriptors, threads = us.num_fds(), us.num_threads()
    for _ in range(2 if any_box.image else 10):
        run_each_kind()
    assert us.num_fds() <= descriptors
    assert us.num_threads() <= threads
    assert not running_with(tmp_path)
    assert not list(temporary.iterdir())


def square(box, folder, number):
    return int(run(box, python(box, folder / str(number), f"print({number} ** 2)")).output)


@pytest.mark.parametrize("workers", ["threads", "forks"])
def test_one_sandbox_serves_threads_and_forked_children(box, tmp_path, workers):
    forks = ProcessPoolExecutor(2, multiprocessing.get_context("fork"))
    with ThreadPoolExecutor(4) if workers == "threads" else forks as pool:
        assert list(pool.map(square, [box] * 4, [tmp_path] * 4, range(4))) == [0, 1, 4, 9]
    assert square(box, tmp_path, 5) == 25


def test_a_bot_killed_from_outside_is_our_error(box, start, tmp_path):
    process = start(box, SPINNER, tmp_path)
    line(process)
    (bot,) = running_with(tmp_path)
    bot.kill()
    with pytest.raises(SandboxError, match="killed from outside"):
        eventually(lambda: process.receive(1) is None)


def test_a_native_bot_stopped_with_its_whole_service_is_our_error(native, start):
    process = start(native, SPINNER)
    bot = psutil.Process(int(line(process)))
    for member in (bot.parent(), bot):
        member.terminate()
    with pytest.raises(SandboxError, match="service was stopped"):
        eventually(lambda: process.receive(1) is None)


def test_a_killed_native_warden_takes_its_bot_and_its_scratch_is_reaped(native, start, temporary):
    process = start(native, SPINNER)
    bot = psutil.Process(int(line(process)))
    bot.parent().kill()
    with pytest.raises(SandboxError, match="warden"):
        eventually(lambda: process.receive(1) is None)
    assert not alive(bot)
    assert len(list(temporary.iterdir())) == 2  # its $TMPDIR, and its copy of its files
    eventually(lambda: reap_scratch() or not list(temporary.iterdir()))


def test_a_killed_native_launcher_spares_its_bots_and_is_replaced(native, start):
    process = start(native, "import os; print(os.getpid()); print(input())")
    launcher = psutil.Process(int(line(process))).parent().parent()
    assert launcher.ppid() == os.getpid()
    launcher.send_signal(signal.SIGKILL)
    eventually(lambda: not alive(launcher))
    process.send(b"still here\n")
    assert line(process) == "still here"
    assert line(start(native, "print('new')")) == "new"


def test_reaping_native_scratch_spares_what_is_in_use_and_follows_no_link(tmp_path, temporary):
    in_use = Scratch()
    (tmp_path / "precious").mkdir()
    (tmp_path / "precious/file").touch()
    (temporary / "snowpit-scratch-link").symlink_to(tmp_path / "precious")
    (abandoned := temporary / "snowpit-scratch-abandoned").mkdir()
    (abandoned / "link").symlink_to(tmp_path / "precious")
    time.sleep(1.1)
    reap_scratch()
    assert not abandoned.exists()
    assert in_use.path.exists()
    assert (tmp_path / "precious/file").exists()
    in_use.remove()


def test_a_native_scratch_tree_of_any_depth_and_mode_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(1500):
        Path("deeper").mkdir(0o300)
        os.chdir("deeper")
    os.chdir(tmp_path)
    remove_tree(tmp_path / "deeper")
    assert not list(tmp_path.iterdir())
