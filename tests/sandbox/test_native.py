"""What is peculiar to the native back end: its grants, its probe and its cgroups."""

import errno
import os
import struct
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from sandbox import Cause, Ending, Limits, Program, SandboxError, open_sandbox
from sandbox.probe import probe
from sandbox.unconfined import Unconfined
from tests import services
from tests.sandbox.programs import eventually, line, python, run

if sys.platform != "linux":
    pytest.skip("the native sandbox is for Linux", allow_module_level=True)

from sandbox.native.delegation import hand_down
from sandbox.warden import cgroup, landlock

READER = """
    import os, sys
    for path in sys.argv[1:]:
        try:
            os.listdir(path) if os.path.isdir(path) else open(path).read()
            print("yes")
        except PermissionError:
            print("no")
"""


@pytest.fixture
def tools(tmp_path):
    """A runtime with a folder in the midst of it."""
    for name in ("tools/library", "tools/site/other", "tools/site/data/secret"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "tools/shortcut").symlink_to(tmp_path / "tools/site/data")
    return tmp_path / "tools"


@pytest.mark.parametrize("told_by", ["argument", "variable", "link", "nothing"])
def test_the_data_folder_is_private_even_inside_a_runtime(native, tools, told_by, monkeypatch):
    data = tools / "site/data"
    monkeypatch.setenv("SNOWPIT_DATA", str(data) if told_by == "variable" else "")
    private = {"argument": [data], "link": [tools / "shortcut"]}.get(told_by, [])
    box = open_sandbox("native", private)
    paths = [
        tools / "library",
        tools / "site/other",
        data,
        data / "secret",
        tools / "shortcut/secret",
    ]
    program = python(box, tools.parent / "bot", READER, *paths, runtime=(tools,))
    expected = ["yes", "yes", *["yes" if told_by == "nothing" else "no"] * 3]
    assert run(box, program).output.split() == expected
    assert box.build(program, Limits(), 30).output.split() == expected


def test_a_bot_that_lives_in_the_data_folder_reads_only_its_own_part(native, tools):
    data = tools / "site/data"
    box = open_sandbox("native", [data])
    program = python(box, data / "bot", READER, "program.py", data / "secret", data)
    assert run(box, program).output.split() == ["yes", "no", "no"]


def test_a_hidden_folders_files_cannot_be_read(native, tools):
    paths = [tools / "site", tools / "site/other", tools / "site/data/secret"]
    program = python(native, tools.parent / "bot", READER, *paths, runtime=(tools,))
    hiding = replace(program, hidden=(tools / "site/data",))
    assert run(native, hiding).output.split() == ["yes", "yes", "no"]


def test_a_32_bit_system_call_ends_the_bot(native, tmp_path):
    if os.uname().machine != "x86_64":
        pytest.skip("only x86-64 has a second set of calls")
    source = 'int main(void) { int call = 20; __asm__ volatile("int $0x80" : "+a"(call)); }'
    compiler = [services.program("gcc", "gcc"), "-x", "c", "-o", tmp_path / "getpid", "-"]
    subprocess.run(compiler, input=source, text=True, check=True)
    if run(Unconfined(), Program(("./getpid",), tmp_path)).ending != Ending(Cause.EXITED):
        pytest.skip("this kernel has no 32-bit calls")
    assert run(native, Program(("./getpid",), tmp_path)).ending == Ending(Cause.SIGNAL, 31)


def test_the_probe_names_each_protection_that_is_missing():
    with pytest.raises(SandboxError) as raised:
        probe(Unconfined())
    for act in ("read a file", "write to", "mode", "socket", "a process", "signal", "threads"):
        assert act in str(raised.value)


def test_without_landlock_or_docker_auto_says_how_to_get_each(monkeypatch, tmp_path):
    monkeypatch.setattr(landlock, "version", lambda: 0)
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/nobody.sock")
    with pytest.raises(SandboxError, match=r"No sandbox works.*Landlock.*5\.13.*Docker.*Start it"):
        open_sandbox("auto")


def test_auto_prefers_native(native):
    assert open_sandbox("auto").name == "native"


def test_a_listener_that_is_held_already_is_named_with_its_cure(native):
    as_under_wsl = """
from sandbox import open_sandbox
from sandbox.warden import seccomp, syscalls
syscalls.call("prctl", syscalls.Prctl.SET_NO_NEW_PRIVS, 1)
seccomp.install([], seccomp.ALLOW, listen=True)
open_sandbox("native")
"""
    said = subprocess.run([sys.executable, "-c", as_under_wsl], capture_output=True, text=True)
    assert "networkingMode=nat" in said.stderr.splitlines()[-1]


@pytest.mark.parametrize(("claimed", "real", "used"), [(6, 5, 5), (6, 3, 3), (6, 6, 6), (3, 1, 3)])
def test_landlock_goes_lower_only_by_what_seccomp_covers(monkeypatch, claimed, real, used):
    def kernel(name, attributes, *_):
        if attributes is None:
            return claimed
        files, network, scoped = struct.unpack("QQQ", attributes)
        needed = max(6 * bool(scoped), 5 * (files >> 15), 4 * bool(network), 3 * (files >> 14 & 1))
        if needed > real:
            raise OSError(errno.EINVAL, name)
        return os.open(os.devnull, os.O_RDONLY)

    monkeypatch.setattr(landlock, "call", kernel)
    assert landlock.version() == used


def test_a_cgroup_that_cannot_be_used_is_done_without(native, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("SNOWPIT_CGROUP", str(tmp_path))
    told = open_sandbox("native").protections()[-1]
    assert f"No memory cgroup can be made in {tmp_path}" in told
    assert caplog.messages == [told]
    assert not list(tmp_path.iterdir())


@pytest.fixture
def version_2():
    """A new cgroup there, and a controller that it has. Version 1 may be holding `memory`."""
    for root in (Path("/sys/fs/cgroup"), Path("/sys/fs/cgroup/unified")):
        with suppress(OSError):
            if given := (root / "cgroup.subtree_control").read_text().split():
                (path := root / f"snowpit-test-{os.getpid()}").mkdir()
                break
    else:
        pytest.skip("this user can make no cgroup of version 2 that has a controller")
    yield path, "memory" if "memory" in given else given[0]
    for each in (*filter(Path.is_dir, path.iterdir()), path):
        each.rmdir()


def test_a_worker_steps_out_of_its_cgroup_to_hand_a_controller_down(version_2):
    path, controller = version_2
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as worker:
        (path / "cgroup.procs").write_text(str(worker.pid))
        for _ in range(2):
            hand_down(controller, path, is_ours=True)
        assert (path / "worker/cgroup.procs").read_text().split() == [str(worker.pid)]
        assert (path / "worker/cgroup.controllers").read_text().split() == [controller]


@pytest.fixture
def granted():
    root = Path("/sys/fs/cgroup")
    version_2 = (root / "cgroup.controllers").exists()
    path = (root if version_2 else root / "memory") / f"snowpit-test-{os.getpid()}"
    try:
        path.mkdir()
    except OSError:
        pytest.skip("this user cannot make a cgroup")
    try:
        if version_2:
            (path / "cgroup.subtree_control").write_text("+memory")
        yield path
    finally:
        path.rmdir()


def test_a_granted_cgroup_holds_memory_while_the_warden_sleeps(native, granted, start, monkeypatch):
    monkeypatch.setenv("SNOWPIT_CGROUP", str(granted))
    code = "import os; print(os.getpid()); input(); hoard = b'x' * 200 * 2**20; input()"
    process = start(open_sandbox("native"), code, memory_mb=32, scratch_mb=1)
    bot = psutil.Process(int(line(process)))
    warden = bot.parent()
    warden.suspend()
    try:
        process.send(b"go\n")
        eventually(lambda: bot.status() == psutil.STATUS_ZOMBIE)
    finally:
        warden.resume()
    assert process.stop() == Ending(Cause.MEMORY)
    assert process.usage().peak_memory < cgroup.hard_limit(Limits(32, scratch_mb=1)) + (16 << 20)
    assert not list(granted.glob("snowpit-*"))


def test_a_worker_finds_the_cgroup_that_it_was_started_in(native, granted):
    if (granted / "cgroup.controllers").exists():
        (granted / "cgroup.subtree_control").write_text("-memory")
    code = "input(); import sandbox; print(sandbox.open_sandbox('native').protections()[-1])"
    own = os.environ | {"SNOWPIT_CGROUP": "own"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], env=own, text=True, **pipes) as worker:
        (granted / "cgroup.procs").write_text(str(worker.pid))
        assert worker.communicate("\n")[0].endswith(f"cgroups in {granted}\n")
    for leaf in granted.glob("worker"):
        leaf.rmdir()
