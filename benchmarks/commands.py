"""What a decision costs in `play`, `compare` and `tune`, from the command's start to its exit.

    python -m benchmarks.commands [--games 600] [--runs 3] [play] [compare] [tune]

Four random Python bots play Melding Snow on `native`. The cost is the whole machine's CPU time,
so run it on an idle one. It is given in bare JSON round trips, with no view: see `sandboxed`.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from arena.replay import read_replay, walk
from benchmarks import GAME
from benchmarks.programs import built, random_bot
from benchmarks.sandboxed import SHORTEST_TURN, bare_trip
from benchmarks.timing import on_one_core
from sandbox import open_sandbox

COMMANDS = {
    "play": "bot bot bot bot --games {games} --replays {folder}",
    "compare": "bot other --opponent rival --within 0 --max-games {games} --json",
    "tune": "bot --max-games {games} --restart --json",
}


def busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.nice + times.system + times.irq + times.softirq


def seconds_a_game(command: str, games: int, home: Path, folder: str) -> float:
    arguments = COMMANDS[command].format(games=games, folder=folder).split()
    line = [sys.executable, "-m", "snowpit", command, GAME, *arguments, "--sandbox", "native"]
    before = busy_seconds()
    said = subprocess.run(line, cwd=home, check=True, capture_output=True).stdout
    return (busy_seconds() - before) / (json.loads(said)["games"] if "--json" in line else games)


def decisions_a_game(folder: Path) -> float:
    return statistics.fmean(
        sum(len(each.game.legal()) > 1 for each in walk(read_replay(file.read_bytes())))
        for file in folder.glob("*.json")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("commands", nargs="*", default=list(COMMANDS))
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        home, box = Path(name), open_sandbox("native")
        for bot in ("bot", "other", "rival"):
            (home / bot).mkdir()
            (home / bot / "bot.py").write_text(random_bot())
            (home / bot / "bot.toml").write_text("parameters.x = {value = 1, min = 0, max = 9}")
        program = built(random_bot(), box, home)
        seconds_a_game("play", 200, home, "sample")
        decisions = decisions_a_game(home / "sample")

        def trip() -> float:
            with on_one_core():
                return bare_trip(box, program, SHORTEST_TURN).cpu

        for command in options.commands:
            runs = []
            for run in range(options.runs):
                before, game = trip(), seconds_a_game(command, options.games, home, f"run-{run}")
                runs.append((game * 1e6 / decisions, (before + trip()) / 2))
            cost, bare = sorted(runs, key=lambda run: run[0] / run[1])[len(runs) // 2]
            print(
                f"{command:8} {cost:4.0f} µs a decision, {cost / bare:.1f} trips of {bare:.0f} µs"
            )


if __name__ == "__main__":
    main()
