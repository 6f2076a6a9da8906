"""A program runs at its worker's priority, and waiting for a core does not fail a build."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from sandbox import Cause, Ending, Limits, priority, procfs
from tests.sandbox.programs import eventually, python

# In a process of its own, since a priority cannot be raised again.
WORKER = """
import json, os, sys, time
from pathlib import Path
from sandbox import Limits, open_sandbox
from snowpit.background.priority import give_way_to_pages
from tests.sandbox.programs import line, python
give_way_to_pages(10)
time.sleep(0.2)
box = open_sandbox(sys.argv[1])
code = "import os; print(os.getpid()); input()"
bot = box.start(python(box, Path(sys.argv[2]), code), Limits())
print(json.dumps([os.getpid(), int(line(bot))]), flush=True)
input()
bot.stop()
"""
# In a session of its own, since the first one on a machine has no nice value to look at.
STARTER = """
import json, subprocess, sys
sys.exit(subprocess.call(sys.argv[2:], **json.loads(sys.argv[1])))
"""


def session_nice(pid):
    return int(Path(f"/proc/{pid}/autogroup").read_text().split()[-1])


def start_worker(box, folder, through=(), **how):
    command = [*through, sys.executable, "-c", WORKER, box, folder]
    worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **how)
    return worker, json.loads(worker.stdout.readline())


needs_autogroups = pytest.mark.skipif(
    not Path("/proc/self/autogroup").exists(), reason="this kernel has no autogroups"
)


@needs_autogroups
@pytest.mark.parametrize(
    ("box", "how"),
    [("native", {"start_new_session": True}), ("none", {"process_group": 0})],
    ids=["as serve starts it", "as a shell does"],
)
def test_a_worker_and_its_bot_give_way_and_their_starter_does_not(native, tmp_path, box, how):
    through = [sys.executable, "-c", STARTER, json.dumps(how)]
    starter, pids = start_worker(box, tmp_path, through, start_new_session=True)
    nice = max(10, priority.niceness())
    with starter:
        assert [psutil.Process(pid).nice() for pid in pids] == [nice] * 2
        assert all(10 <= session_nice(pid) <= nice for pid in pids)
        assert session_nice(starter.pid) == 0
        starter.communicate(b"\n")
    assert starter.returncode == 0


@needs_autogroups
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_worker_ends_with_the_job_that_a_shell_knows(native, tmp_path, how):
    job, (pid, _) = start_worker("native", tmp_path, process_group=0)
    with job:
        job.send_signal(how)
        eventually(lambda: not procfs.read(f"/proc/{pid}/cmdline"))


def test_a_system_without_priorities_is_no_error(monkeypatch):
    monkeypatch.delattr(os, "getpriority")
    monkeypatch.delattr(os, "setpriority")
    priority.lower(10)
    assert priority.niceness() == 0


def test_a_build_is_not_charged_for_waiting_for_a_core(native, tmp_path):
    """Its child needs 0.3 s of CPU, and shares a core with a dozen others."""
    code = """
        import os, time
        if os.fork():
            os.wait()
        else:
            while time.process_time() < 0.3: pass
    """
    spin = "import time\nend = time.time() + 30\nwhile time.time() < end: pass"
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    rivals = [
        subprocess.Popen([sys.executable, "-S", "-c", spin], start_new_session=True)
        for _ in range(12)
    ]
    try:
        result = native.build(python(native, tmp_path, code), Limits(), seconds=2.5)
    finally:
        os.sched_setaffinity(0, cores)
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert result.ending == Ending(Cause.EXITED, 0)
