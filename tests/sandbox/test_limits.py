"""Memory, threads and scratch space, taken in each way we know. Every program stops by itself."""

import os
import subprocess
import sys
import textwrap

import pytest

from sandbox import Cause, Ending, Limits
from tests.sandbox.programs import eventually, line, python, run

PRELUDE = """
import ctypes, mmap, os, threading, time
libc = ctypes.CDLL(None)
libc.mmap.restype = ctypes.c_void_p
MB = 1 << 20
os.chdir(os.environ["TMPDIR"])
"""

MEMORY = {
    "little by little": "hoard = [b'x' * MB for _ in range(150)]",
    "for a moment, then gone": "len(b'x' * 70 * MB); os._exit(0)",
    "in one vast request": "libc.malloc(ctypes.c_size_t(1 << 36))",
    "shared": "hoard = mmap.mmap(-1, 150 * MB); hoard.write(b'x' * MB)",
    "shared, and dropped from the resident set": """
        hoard = [mmap.mmap(-1, 8 * MB)]
        for _ in range(20):
            hoard[-1].write(b"x" * 8 * MB)
            hoard[-1].madvise(mmap.MADV_DONTNEED)
            hoard.append(mmap.mmap(-1, 8 * MB))
    """,
    "in page tables": """
        empty = mmap.mmap(-1, 1 << 36, mmap.MAP_PRIVATE, mmap.PROT_READ)
        empty.madvise(mmap.MADV_NOHUGEPAGE)
        empty[:: 2 * MB]
    """,
    "after its first thread has gone": """
        def hoard():
            time.sleep(0.1)
            held = [b"x" * MB for _ in range(150)]
            time.sleep(90)
            os._exit(0)
        threading.Thread(target=hoard).start()
        libc.syscall({"x86_64": 60, "aarch64": 93}[os.uname().machine], 0)
    """,
}

SCRATCH = {
    "one large file": "open('big', 'wb').write(bytes(20 * MB))",
    "many files": "for n in range(20): open(str(n), 'wb').write(bytes(MB))",
    "empty files": "for n in range(2000): open(str(n), 'w').close()",
    "deleted files, kept open": """
        kept = []
        for _ in range(20):
            kept.append(open("file", "wb", 0))
            os.remove("file")
            kept[-1].write(bytes(MB))
    """,
    "deleted files, kept mapped": """
        for _ in range(20):
            with open("file", "w+b", 0) as file:
                file.write(bytes(MB))
                libc.mmap(None, 4096, mmap.PROT_READ, mmap.MAP_PRIVATE, file.fileno(), 0)
            os.remove("file")
    """,
    "a folder that cannot be listed": """
        os.mkdir("dark", 0o300)
        for n in range(20): open(f"dark/{n}", "wb").write(bytes(MB))
    """,
    "folders too deep to name": "for _ in range(100): os.mkdir('d' * 200); os.chdir('d' * 200)",
}


def greedy(box, folder, code):
    return python(box, folder, f"{PRELUDE}{textwrap.dedent(code)}\ntime.sleep(90)")


@pytest.mark.parametrize("way", MEMORY)
def test_memory_is_held(box, tmp_path, way):
    result = run(box, greedy(box, tmp_path, MEMORY[way]), memory_mb=64)
    assert result.ending == Ending(Cause.MEMORY), result.output


@pytest.mark.parametrize("way", SCRATCH)
def test_scratch_space_is_held(box, tmp_path, way):
    result = run(box, greedy(box, tmp_path, SCRATCH[way]), scratch_mb=8)
    assert result.ending == Ending(Cause.SCRATCH), result.output


def test_a_bot_within_its_limits_is_left_alone(box, tmp_path):
    code = """
        for _ in range(10):
            mmap.mmap(-1, 20 * MB).close()
            len(b"x" * 20 * MB)
            open("file", "wb").write(bytes(7 * MB))
        for _ in range(50):
            (thread := threading.Thread()).start()
            thread.join()
            time.sleep(0.002)
        os._exit(0)
    """
    process = box.start(greedy(box, tmp_path, code), Limits(64, threads=8, scratch_mb=8))
    eventually(lambda: process.receive(1) is None)
    assert process.stop() == Ending(Cause.EXITED)
    assert 20 << 20 < process.usage().peak_memory < 64 << 20


def test_memory_is_held_off_the_bots_turn(box, start):
    code = "print('done'); hoard = [b'x' * 2**20 for _ in range(900)]; input()"
    process = start(box, code, memory_mb=64)
    assert line(process) == "done"
    # Nobody calls `receive`, as nobody would while another bot is thinking.
    eventually(lambda: not process.usage().runnable)
    assert process.stop() == Ending(Cause.MEMORY)
    assert 64 << 20 < process.usage().peak_memory < 900 << 20


def test_each_bot_has_its_own_exact_count_of_threads(box, start):
    code = """
        import sys, threading, time
        for _ in sys.stdin:
            threading.Thread(target=time.sleep, args=[90]).start()
            print(threading.active_count())
    """
    first, second = start(box, code, threads=3), start(box, code, threads=3)
    for count in ("2", "3"):
        for process in (first, second):
            process.send(b"one more\n")
            assert line(process) == count
    first.send(b"one more\n")
    eventually(lambda: first.receive(1) is None)
    assert (first.stop(), second.stop()) == (Ending(Cause.THREADS), Ending(Cause.STOPPED))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("for _ in range(6): os.fork()", Cause.THREADS),
        ("os.fork(); os.fork(); hoard = b'x' * 100 * MB", Cause.MEMORY),
        ("for n in range(20): open(f'{FOLDER}/{n}', 'wb').write(bytes(MB))", Cause.SCRATCH),
    ],
    ids=["processes", "memory", "files"],
)
def test_a_builds_limits_cover_all_its_processes_and_its_folder(box, tmp_path, code, cause):
    program = python(
        box, tmp_path, f"import os; FOLDER = os.getcwd(){PRELUDE}{code}\ntime.sleep(90)"
    )
    result = box.build(program, Limits(256, threads=8, scratch_mb=8), seconds=60)
    assert result.ending == Ending(cause), result.output


def test_a_bot_stays_on_its_workers_core_and_waiting_for_it_is_not_charged(box, start):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    spin = "import time\nwhile time.process_time() < 60: pass"
    rival = subprocess.Popen([sys.executable, "-c", spin])
    try:
        code = """
            import os, time
            os.sched_setaffinity(0, range(1024))
            print(*os.sched_getaffinity(0))
            while time.process_time() < 60: pass
        """
        process = start(box, code)
        assert line(process) == str(max(cores))
        eventually(lambda: process.usage().waiting_ns > 200_000_000)
        assert process.usage().runnable
    finally:
        rival.kill()
        rival.wait()
        os.sched_setaffinity(0, cores)


def test_a_build_cannot_leave_folders_too_deep_to_handle(any_box, tmp_path):
    code = "import os\nfor _ in range(1200): os.mkdir('a'); os.chdir('a')"
    result = any_box.build(python(any_box, tmp_path / "bot", code), Limits(), seconds=60)
    assert result.ending == Ending(Cause.SCRATCH)
    assert not (tmp_path / "bot/a").exists()
