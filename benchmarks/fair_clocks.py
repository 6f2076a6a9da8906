"""Do bots that use half their clock ever fault, or void a match, on an overloaded machine?

    python -m benchmarks.fair_clocks [--games 2000] [--clock 100+2] [--sandbox native]

One match runs on each core, with four busy processes a core beside them. The status is 1 if any
bot faults, or if 1% of the matches are void.

The default clock is a tenth of a ladder's, so that the run takes minutes and not hours. That is
the harder test: what the load adds to a turn does not shrink with the clock.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from arena.local.bots import LocalBot, Setting
from arena.local.cores import on_cores, usable_cores
from arena.match import play_match
from arena.referee.faults import account_of
from arena.referee.player import Allowance, HostStalled
from benchmarks import GAME
from benchmarks.programs import built
from sandbox import SandboxError

BUSY_A_CORE = 4
PLAYERS = 2
DEALS = 5
BUSY = "import os, sys\nwhile os.getppid() == int(sys.argv[1]): sum(range(10**5))"
# It spends half of each increment, and at its second turn of a game half of the game's time.
HALF_THE_CLOCK = """
import json, random, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        clock, turns = message["clock"], 0
    elif message["type"] == "turn":
        turns += 1
        earned_ms = clock["increment_ms"] + clock["game_ms"] * (turns == 2)
        until = time.process_time() + earned_ms / 2 / 1000
        while time.process_time() < until:
            pass
        move = random.choice(message["legal"])
        print(json.dumps({"id": message["id"], "move": move}), flush=True)
"""


@contextmanager
def load(processes: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(processes):
            command = [sys.executable, "-S", "-c", BUSY, str(os.getpid())]
            stack.callback(stack.enter_context(subprocess.Popen(command)).kill)
        yield


def one_match(setting: Setting, bot: LocalBot, number: int) -> Generator[Counter[str], None, None]:
    entrants = [setting.player(bot) for _ in range(PLAYERS)]
    allowance, tally = setting.allowance, Counter(matches=1)
    try:
        for each in play_match(setting.game, setting.variant, entrants, str(number), DEALS):
            tally["games"] += 1
            for record in filter(None, each.played.records):
                if record.fault:
                    tally["faults"] += 1
                    print(account_of(record), file=sys.stderr)
                # A first turn may include start-up.
                tally["cpu_us"] += sum(record.cpu_us[1:])
                tally["wall_us"] += sum(record.wall_us[1:])
                tally["clock_ms"] += allowance.game_ms + allowance.increment_ms * len(record.steps)
    except (HostStalled, SandboxError) as error:
        print(error, file=sys.stderr)
        tally = Counter(matches=1, void=1, faults=tally["faults"])
    yield tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--clock", default="100+2")
    parser.add_argument("--sandbox", default="native")
    options = parser.parse_args()
    game_ms, increment_ms = map(int, options.clock.split("+"))
    allowance = Allowance(game_ms=game_ms, increment_ms=increment_ms)
    setting = Setting(GAME, "standard", allowance, options.sandbox)
    cores, started, total = usable_cores(), time.monotonic(), Counter[str]()
    with tempfile.TemporaryDirectory() as home:
        bot = LocalBot("half", built(HALF_THE_CLOCK, setting.sandbox, Path(home)))
        matches = on_cores(partial(one_match, setting, bot), count(), cores)
        with load(BUSY_A_CORE * cores), closing(matches):
            for tally in matches:
                total += tally
                if total["games"] >= options.games or total["void"] > options.games // 10:
                    break
    print(
        f"{total['games']:,} games on {options.sandbox} at {options.clock}, beside "
        f"{BUSY_A_CORE * cores} busy processes on {cores} cores, in "
        f"{time.monotonic() - started:.0f} s: {total['faults']} faults, "
        f"{total['void']} of {total['matches']} matches void."
    )
    if total["games"]:
        print(
            f"The bots used {total['cpu_us'] / 1000 / total['clock_ms']:.0%} of their clocks, and "
            f"their turns took {total['wall_us'] / total['cpu_us']:.1f} times their CPU time."
        )
    sys.exit(total["faults"] > 0 or total["void"] >= total["matches"] / 100)


if __name__ == "__main__":
    main()
