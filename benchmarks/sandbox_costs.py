"""What each sandbox adds to a Python bot's start, and to each of its answers.

    python -m benchmarks.sandbox_costs none native docker

Everything runs on one core, as a worker and its bots do. `bare` is the same bot behind two plain
pipes. Each figure is the best of several rounds, so that other load counts for little.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from arena.languages import build, program
from arena.source import Source
from sandbox import Limits, open_sandbox

BOT = """
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    print(json.dumps({"id": turn["id"], "move": turn["legal"][0]}), flush=True)
"""
TURN = {"type": "turn", "id": 1, "legal": ["pass", "play 5 5"], "view": {"hand": list(range(15))}}


def best(act: Callable[[], object], times: int, rounds: int) -> float:
    """Seconds for one act."""
    results = []
    for _ in range(rounds):
        started = time.perf_counter()
        for _ in range(times):
            act()
        results.append((time.perf_counter() - started) / times)
    return min(results)


def bare(source: Source) -> None:
    command = [sys.executable, "-IS", str(source.folder / source.entry)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as bot:
        assert bot.stdin is not None
        assert bot.stdout is not None
        to_bot, from_bot = bot.stdin.fileno(), bot.stdout.fileno()

        def answer() -> None:
            os.write(to_bot, json.dumps(TURN).encode() + b"\n")
            json.loads(os.read(from_bot, 4096))

        print(f"bare     answer {best(answer, 20, 500) * 1e6:6.1f} µs")


def sandboxed(name: str, source: Source, remark: str = "") -> None:
    sandbox, limits = open_sandbox(name), Limits()
    build(source, sandbox)
    bot = program(source, sandbox, limits)
    process = sandbox.start(bot, limits)

    def answer() -> None:
        process.cpu_ns()
        process.send(json.dumps(TURN).encode() + b"\n")
        while (streams := process.receive(1)) and not streams[0]:
            pass
        assert streams
        json.loads(streams[0])
        process.cpu_ns()

    def life() -> None:
        nonlocal process
        process.stop()
        process = sandbox.start(bot, limits)
        answer()

    print(
        f"{name:8} answer {best(answer, 20, 500) * 1e6:6.1f} µs; "
        f"start, first answer and stop {best(life, 1, 15) * 1e3:5.0f} ms{remark}"
    )
    process.stop()


def heavy(name: str, files: int, size: int) -> None:
    """Each process gets a copy of its bot's files, which takes longer the more there are."""
    with tempfile.TemporaryDirectory() as folder:
        source = Source(Path(folder), "python", "bot.py")
        (source.folder / source.entry).write_text(BOT)
        for number in range(files):
            (source.folder / f"{number}.bin").write_bytes(os.urandom(size))
        sandboxed(name, source, f", with {files:,} files of {size:,} bytes of data")


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        source = Source(Path(folder), "python", "bot.py")
        (source.folder / source.entry).write_text(BOT)
        bare(source)
        for name in sys.argv[1:] or ["native"]:
            sandboxed(name, source)
            heavy(name, files=2000, size=2000)
            heavy(name, files=1, size=100_000_000)


if __name__ == "__main__":
    main()
