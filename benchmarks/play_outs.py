"""Random games a CPU-second, by the C++ rules and the Python ones: python -m benchmarks.play_outs

A game is played at the default table, from its deal to its end. The C++ is built as a bot is. The
two take turns, since a host's speed drifts, and each figure is the median of the rounds.
"""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

from arena.games import Game, find_game, game_ids
from arena.local.bots import Setting, prepared
from arena.referee.player import Allowance
from benchmarks.in_process import play_at_random
from snowpit.starters import starter

TARGET = 50
ROUNDS = 9
SECONDS = 0.25

PROGRAM = """
#include <cstdio>
#include <ctime>
#include "rules.hpp"
int main(int, char** arguments) {
    Random random(1);
    long games = 0, points = 0;
    const std::clock_t start = std::clock();
    const auto taken = [&] { return double(std::clock() - start) / CLOCKS_PER_SEC; };
    for (; games % 256 || taken() < std::atof(arguments[2]); ++games) {
        Game game(std::atoi(arguments[1]));
        while (game.actor != OVER)
            if (game.actor == CHANCE) game.deal(random);
            else game.apply(random.pick(game.legal()));
        points += game.score(0);
    }
    std::printf("%f %ld", games / taken(), points);
}
"""


def in_python(rules: type[Game], rng: Random) -> float:
    games, start = 0, time.process_time()
    while (taken := time.process_time() - start) < SECONDS:
        play_at_random(rules, rng)
        games += 1
    return games / taken


def rates(rules: type[Game], folder: Path) -> tuple[float, float]:
    for name, text in (starter(rules, "cpp") | {"bot.cpp": PROGRAM}).items():
        (folder / name).write_text(text, encoding="utf-8")
    setting, rng = Setting(rules.id, rules.variants[0], Allowance(), "none"), Random(1)
    with prepared([str(folder)], setting) as (bot,):
        assert bot.program
        command = [*bot.program.command, str(rules.default_players), str(SECONDS)]
        cpp, python = [], []
        for _ in range(ROUNDS):
            cpp.append(float(subprocess.check_output(command, cwd=bot.program.folder).split()[0]))
            python.append(in_python(rules, rng))
    return statistics.median(cpp), statistics.median(python)


def main() -> None:
    print(f"| game | C++ | Python | ratio (target: {TARGET}) |\n|---|---|---|---|")
    for rules in map(find_game, game_ids()):
        with tempfile.TemporaryDirectory() as folder:
            cpp, python = rates(rules, Path(folder))
        print(f"| {rules.title} | {cpp:,.0f} | {python:,.0f} | {cpp / python:.0f} |")


if __name__ == "__main__":
    main()
