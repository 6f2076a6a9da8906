"""What every back end promises, whether or not it confines."""

import hashlib
import os
import re
import signal
import subprocess
import sys

import pytest

from sandbox import Cause, Ending, Limits, Program, SandboxError, open_sandbox
from sandbox.output import CHUNK
from tests.sandbox.programs import eventually, line, python, run

ECHO = """
    import sys, time
    while time.process_time() < 0.05: pass  # past the tick of the coarsest clock
    for line in sys.stdin:
        print(line.strip().upper())
"""


def test_a_program_answers_until_it_is_stopped(any_box, start):
    process = start(any_box, ECHO)
    for word in ("snow", "pit"):
        process.send(f"{word}\n".encode())
        assert line(process) == word.upper()
    assert process.receive(0.01) == (b"", b"")
    before = process.cpu_ns()

    assert process.stop() == process.stop() == Ending(Cause.STOPPED)
    process.send(b"late\n")
    assert process.receive(0) is None
    assert process.cpu_ns() == process.usage().cpu_ns >= before > 0
    assert process.usage().peak_memory > 1 << 20


def test_both_streams_are_heard_to_the_end_in_bounded_pieces(any_box, start):
    process = start(any_box, "import sys; print('o' * 900_000); sys.exit('e' * 300_000)")
    pieces = list(iter(lambda: process.receive(1), None))
    assert b"".join(out for out, _ in pieces) == b"o" * 900_000 + b"\n"
    assert b"".join(err for _, err in pieces) == b"e" * 300_000 + b"\n"
    assert max(len(piece) for streams in pieces for piece in streams) <= CHUNK
    assert process.stop() == Ending(Cause.EXITED, 1)


def test_input_that_no_pipe_could_hold_is_queued_in_order(any_box, start):
    data = bytes(range(256)) * 12_000
    code = "import hashlib, sys; print(hashlib.md5(sys.stdin.buffer.read(6_144_000)).hexdigest())"
    process = start(any_box, code)
    process.send(data)
    process.send(data[::-1])
    assert line(process) == hashlib.md5(data + data[::-1]).hexdigest()


def test_a_program_that_never_reads_and_never_stops_printing_blocks_nobody(any_box, start):
    process = start(any_box, "for _ in range(10**6): print('x' * 1000)")
    process.send(bytes(5 << 20))
    eventually(lambda: process.receive(1)[0])
    assert process.usage().cpu_ns >= 0
    assert process.stop() == Ending(Cause.STOPPED)


def test_closing_its_streams_does_not_end_a_program(any_box, start):
    process = start(any_box, "import os, time; print(); os.closerange(0, 3); time.sleep(60)")
    line(process)
    for _ in range(5):
        process.send(b"anyone?\n")
        assert process.receive(0.02) == (b"", b"")
    assert process.stop() == Ending(Cause.STOPPED)


def test_a_crash_gives_its_signal(any_box, tmp_path):
    result = run(any_box, python(any_box, tmp_path, "import os; os.abort()"))
    assert result.ending == Ending(Cause.SIGNAL, signal.SIGABRT)


def test_the_clock_counts_every_thread_while_nobody_listens(any_box, start):
    process = start(
        any_box,
        """
        import threading, time
        def spin():
            while time.thread_time() < 0.3: pass
        threading.Thread(target=spin).start()
        time.sleep(60)
        """,
    )
    eventually(lambda: process.cpu_ns() >= 280_000_000)
    eventually(lambda: not process.usage().runnable)


def test_a_runtime_that_says_it_ran_out_of_memory_is_believed(any_box, tmp_path):
    program = python(any_box, tmp_path, "raise MemoryError", out_of_memory=("MemoryError",))
    assert run(any_box, program).ending == Ending(Cause.MEMORY)


def test_a_program_past_its_memory_is_stopped(any_box, tmp_path):
    code = "import time; hoard = [b'x' * 2**20 for _ in range(150)]; time.sleep(60)"
    assert run(any_box, python(any_box, tmp_path, code), memory_mb=64).ending.cause is Cause.MEMORY


def test_each_start_gets_an_empty_scratch_folder_and_can_read_its_own(any_box, tmp_path):
    code = """
        import os, tempfile
        print(os.listdir(os.environ["TMPDIR"]), open("é data/book.txt").read())
        tempfile.mkstemp()
    """
    (tmp_path / "é data").mkdir()
    (tmp_path / "é data/book.txt").write_text("openings")
    for _ in range(2):
        result = run(any_box, python(any_box, tmp_path, code))
        assert (result.output, result.ending) == ("[] openings\n", Ending(Cause.EXITED))


def test_a_missing_tool_is_our_error(any_box, tmp_path):
    with pytest.raises(SandboxError, match="Cannot run no-such-tool"):
        any_box.start(Program(("no-such-tool",), tmp_path), Limits())


def test_a_build_starts_processes_and_leaves_its_work_in_the_folder(any_box, tmp_path):
    code = """
        import os, subprocess, sys
        os.mkdir("out")
        subprocess.run([sys.executable, "-S", "-c", "open('out/tool', 'w').write('#!/bin/sh')"])
        print("read", repr(sys.stdin.read()))
        sys.exit(3)
    """
    result = any_box.build(python(any_box, tmp_path, code), Limits(), seconds=60)
    assert (result.ending, result.output) == (Ending(Cause.EXITED, 3), "read ''\n")
    assert (tmp_path / "out/tool").read_text() == "#!/bin/sh"
    assert (tmp_path / "out/tool").stat().st_mode & 0o777 == 0o755
    assert (tmp_path / "program.py").stat().st_mode & 0o777 == 0o644


def test_a_build_is_stopped_when_its_time_is_up(any_box, tmp_path):
    program = python(any_box, tmp_path, "import time; time.sleep(60)")
    assert any_box.build(program, Limits(), seconds=0.2).ending == Ending(Cause.TIME)
    assert (tmp_path / "program.py").exists()


def test_a_build_leaves_no_link_or_pipe_and_its_output_is_capped(any_box, tmp_path):
    code = """
        import contextlib, os, sys
        for make in (lambda: os.symlink(sys.argv[1], "link"), lambda: os.mkfifo("pipe")):
            with contextlib.suppress(OSError):
                make()
        print("first" + "x" * 500_000)
    """
    (target := tmp_path / "target").touch(0o600)
    result = any_box.build(python(any_box, tmp_path / "bot", code, target), Limits(), seconds=60)
    assert [path.name for path in (tmp_path / "bot").iterdir()] == ["program.py"]
    assert target.stat().st_mode & 0o777 == 0o600
    assert result.output.startswith("first")
    assert len(result.output) == 1 << 16


def test_an_unknown_back_end_is_refused_with_the_known_ones():
    with pytest.raises(SandboxError, match=r"no sandbox called 'jail'.*native, docker, none"):
        open_sandbox("jail")


def test_the_portable_path_loads_nothing_that_is_for_linux_alone():
    code = """if True:
        import sys
        from arena.languages import self_test
        from sandbox import open_sandbox
        assert self_test(open_sandbox("none"), ["python"])[0].problem is None
        print(*sys.modules)
    """
    environment = os.environ | {"SNOWPIT_PORTABLE": "1"}
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert "sandbox.unconfined.portable" in loaded
    assert not re.findall(r"sandbox\.(?:procfs|pipes|warden|native|docker)", loaded)
