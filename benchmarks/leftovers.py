"""Do matches, faulty ones among them, leave anything behind?

    python -m benchmarks.leftovers [--matches 1000] [--sandbox native]

It counts what this process holds after one match, when all that is set up once has been, and again
at the end. Every fourth match has a faulty bot, and every fiftieth is abandoned after one game.
The status is 1 if any count has grown.
"""

import argparse
import ctypes
import os
import sys
import tempfile
import threading
from collections import Counter
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import psutil

from arena.games import find_game
from arena.match import play_match
from arena.referee.player import Allowance
from arena.referee.program import ProgramPlayer
from benchmarks import GAME
from benchmarks.programs import built, random_bot
from sandbox import Program, Sandbox, open_sandbox

ALLOWANCE = Allowance(game_ms=100, increment_ms=5, idle_ms=200, memory_mb=128)
MISCHIEF = [
    "1 / 0",
    "move = 'resign'",
    "sum(range(10**10))",
    "import time; time.sleep(60)",
    "print('x' * (2 << 20))",
    "hoard = b'x' * (300 << 20)",
    "import os; os.fork()",
    "import _thread, time; [_thread.start_new_thread(time.sleep, (60,)) for _ in range(200)]",
    "import os; [open(f'{os.environ[\"TMPDIR\"]}/{n}', 'w').truncate(30 << 20) for n in range(9)]",
]
_PR_SET_CHILD_SUBREAPER = 36


def holdings(box: Sandbox, scratch: Path) -> Counter[str]:
    held = Counter(
        processes=len(psutil.Process().children(recursive=True)),
        descriptors=psutil.Process().num_fds(),
        threads=threading.active_count(),
        scratch=len(list(scratch.iterdir())),
    )
    if box.name == "docker":
        import docker

        with closing(docker.from_env()) as client:
            held["containers"] = len(
                client.api.containers(all=True, filters={"ancestor": box.image})
            )
    return held


def match(box: Sandbox, bots: list[Program], number: int, games: int | None = None) -> Counter[str]:
    entrants = [ProgramPlayer(box, bot, ALLOWANCE) for bot in bots]
    with closing(play_match(find_game(GAME), "standard", entrants, str(number), 1)) as run:
        return Counter(
            fault.kind for each in islice(run, games) for fault in each.played.result.faults
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--sandbox", choices=["native", "docker"], default="native")
    options = parser.parse_args()
    # Orphans come to us and not to init, so that they are counted.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    faults = Counter[str]()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as scratch:
        tempfile.tempdir = os.environ["TMPDIR"] = scratch
        box = open_sandbox(options.sandbox)
        sound = built(random_bot(), box, Path(home))
        faulty = cycle(
            [built(random_bot(f"if turn['id'] == 3: {line}"), box, Path(home)) for line in MISCHIEF]
        )
        match(box, [sound, sound], 0)
        before = holdings(box, Path(scratch))
        for number in range(1, options.matches + 1):
            rival = sound if number % 4 else next(faulty)
            faults += match(box, [sound, rival], number, None if number % 50 else 1)
        after = holdings(box, Path(scratch))
    print(f"{options.matches:,} matches on {box.name}, with these faults: {dict(faults)}")
    for name in before:
        print(f"{name:<12} {before[name]:>3} before, {after[name]:>3} after")
    sys.exit(bool(after - before))


if __name__ == "__main__":
    main()
