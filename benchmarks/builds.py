"""How long each language's starter takes to build. None should take 10 s.

    python -m benchmarks.builds native docker

Everything runs on one core, as a worker's builds do. A build gets nothing from an earlier bot's, so
each is cold. `first` also includes what a machine prepares once, when a worker starts: the game
rules for Python, and the standard library for Go 1.20 and later.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import get_args

from arena.games import find_game, game_ids
from arena.intake import take_in
from arena.languages import build, self_test
from sandbox import Sandbox, SandboxError, open_sandbox
from snowpit.starters import Language, starter

TARGET_SECONDS = 10
ROUNDS = 3


def seconds_to_build(language: Language, sandbox: Sandbox) -> float:
    with tempfile.TemporaryDirectory() as folder:
        written = Path(folder, "written")
        for name, text in starter(find_game(game_ids()[0]), language).items():
            (written / name).parent.mkdir(parents=True, exist_ok=True)
            (written / name).write_text(text, encoding="utf-8")
        source = take_in(written, Path(folder, "built"))
        started = time.perf_counter()
        build(source, sandbox)
        return time.perf_counter() - started


def meets_target(language: Language, sandbox: Sandbox) -> bool:
    try:
        first, *later = (seconds_to_build(language, sandbox) for _ in range(1 + ROUNDS))
    except SandboxError as error:
        print(f"{sandbox.name:8}{language:12}not measured: {error}")
        return False
    (report,) = self_test(sandbox, [language])
    usual = statistics.median(later)
    verdict = "" if usual < TARGET_SECONDS else "  TOO SLOW"
    print(
        f"{sandbox.name:8}{language:12}{report.version:10}"
        f"build {usual:5.2f} s   first {first:5.2f} s{verdict}"
    )
    return usual < TARGET_SECONDS


def main(names: list[str]) -> int:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as empty:
        os.environ["XDG_CACHE_HOME"] = empty
        met = [
            meets_target(language, sandbox)
            for sandbox in map(open_sandbox, names)
            for language in get_args(Language)
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["native"]))
