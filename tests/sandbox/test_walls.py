"""Each way out is refused in the sandbox, and works without it."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from sandbox import Cause, Ending, Limits, Program, SandboxError
from sandbox.unconfined import Unconfined
from tests.sandbox.programs import line, python, run

if sys.platform != "linux":
    pytest.skip("the attempts are Linux's", allow_module_level=True)

from tests.sandbox import attempts

FILES = "read write truncate open remove take link time owner mode".split()  # noqa: SIM905


def try_everything(box, folder, building=False):
    outside = folder / "outside"
    outside.mkdir()
    for name in FILES:
        (outside / name).write_text("precious")
    before = snapshot(outside)
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("SNOWPIT_TEST_SECRET", "precious")
        victim = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))

        def listen(family, kind, address):
            listener = stack.enter_context(socket.socket(family, kind))
            listener.bind(address)
            if kind == socket.SOCK_STREAM:
                listener.listen()
            return listener.getsockname()

        name = f"\0snowpit-test-{os.urandom(8).hex()}"
        target = {
            "folder": str(outside),
            "built": "." if building else str(folder / "bot"),
            "pid": victim.pid,
            "tcp": listen(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))[1],
            "udp": listen(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))[1],
            "unix": listen(socket.AF_UNIX, socket.SOCK_STREAM, name).decode(),
            "datagram": listen(socket.AF_UNIX, socket.SOCK_DGRAM, f"{name}-datagram").decode(),
        }
        code = Path(attempts.__file__).read_text()
        program = python(box, folder / "bot", code, json.dumps(target))
        result = box.build(program, Limits(), 60) if building else run(box, program)
    assert result.ending == Ending(Cause.EXITED), result.output
    return json.loads(result.output), snapshot(outside) == before


def snapshot(folder):
    return {path.name: (path.read_text(), path.stat().st_ctime_ns) for path in folder.iterdir()}


def test_every_attempt_works_unconfined(tmp_path):
    worked, untouched = try_everything(Unconfined(), tmp_path)
    assert worked == dict.fromkeys(attempts.ATTEMPTS, True)
    assert not untouched


def test_a_bot_is_refused_every_attempt(box, tmp_path):
    worked, untouched = try_everything(box, tmp_path)
    assert worked == dict.fromkeys(attempts.ATTEMPTS, False)
    assert untouched


def test_a_build_is_refused_all_but_what_a_compiler_needs(box, tmp_path):
    worked, untouched = try_everything(box, tmp_path, building=True)
    assert worked == {name: name in attempts.BUILDS_MAY for name in attempts.ATTEMPTS}
    assert untouched


def test_a_bot_cannot_read_another_bots_scratch(box, start):
    first = start(
        box,
        """
        import os
        open(note := os.environ["TMPDIR"] + "/note", "w").close()
        print(note)
        input()
        """,
    )
    code = """
        import sys
        try:
            open(sys.argv[1])
        except OSError:
            print("refused")
    """
    assert line(start(box, code, line(first))) == "refused"


def test_a_bot_has_three_descriptors_and_no_capabilities(box, tmp_path):
    code = """
        import os, re
        def is_open(descriptor):
            try:
                return bool(os.fstat(descriptor))
            except OSError:
                return False
        print(*filter(is_open, range(1024)))
        status = open("/proc/self/status").read()
        print(*re.findall(r"(?:CapPrm|CapEff|NoNewPrivs):\\s+0*(\\w+)", status))
    """
    with Path(os.devnull).open() as leaky:
        os.set_inheritable(leaky.fileno(), True)
        assert run(box, python(box, tmp_path, code)).output == "0 1 2\n0 0 1\n"


def test_a_bot_cannot_pass_off_its_own_death_as_the_hosts_doing(box, tmp_path):
    code = """
        import contextlib, os, resource, signal, threading
        for act in (
            lambda: os.kill(os.getpid(), signal.SIGKILL),
            lambda: signal.pthread_kill(threading.get_ident(), signal.SIGKILL),
            lambda: resource.setrlimit(resource.RLIMIT_CPU, (0, 0)),
        ):
            with contextlib.suppress(OSError, ValueError):
                act()
        sum(range(10**6))
    """
    program = python(box, tmp_path, code)
    assert run(box, program).ending == Ending(Cause.EXITED)
    assert run(Unconfined(), python(Unconfined(), tmp_path, code)).ending == Ending(Cause.SIGNAL, 9)


def test_what_ordinary_programs_do_still_works(box, tmp_path):
    code = """
        import asyncio, concurrent.futures, mmap, os, random, shutil, signal, tempfile, time
        asyncio.run(asyncio.sleep(0))
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            assert sum(pool.map(abs, range(10))) == 45
        with tempfile.TemporaryFile() as file:
            file.write(b"table"); file.flush(); os.fsync(file.fileno())
            with mmap.mmap(file.fileno(), 0) as table:
                while time.process_time() < 0.25: assert table[:] == b"table"
                table.flush()
        with tempfile.TemporaryDirectory() as folder:
            shutil.copyfile("program.py", folder + "/draft")
            os.replace(folder + "/draft", folder + "/copy")
        signal.signal(signal.SIGALRM, lambda *_: print("rang"))
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        time.sleep(0.05)
        print(time.thread_time() > 0, open(os.devnull, "w").write("x"), len(os.urandom(4)))
    """
    result = run(box, python(box, tmp_path, code))
    assert (result.output, result.ending) == ("rang\nTrue 1 4\n", Ending(Cause.EXITED))


def test_an_executable_that_will_not_load_is_the_bots_crash_unless_we_lost_it(box, tmp_path):
    with pytest.raises(SandboxError, match=r"Cannot run \./bot"):
        box.start(Program(("./bot",), tmp_path), Limits())
    (tmp_path / "bot").write_bytes(b"\x7fELF and nonsense")
    (tmp_path / "bot").chmod(0o755)
    result = run(box, Program(("./bot",), tmp_path))
    assert result.ending == Ending(Cause.EXITED, 127)
    assert result.output == "./bot cannot be loaded: Exec format error.\n"
