"""Whether `snowpit tune` finds a gain that is there, and claims none that is not.

    python -m benchmarks.tuning [gain] [luck] [simulated] [--games 50000] [--runs 40]

`gain` and `luck` run the command, on Avalanche at a table of two. The bot plays well but for a
share of random moves, which grows with each of six parameters' distance from its best. The values
found and the best then play the starting ones on new deals. For `luck` the bot reads no parameter,
and takes its randomness from the system, so that no game cancels another.

`simulated` plays no games, so it can be repeated often: see tests/simulated_tuning.py.
"""

import argparse
import inspect
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from arena.games.avalanche import greedy
from arena.parameters import as_text
from arena.ratings.elo import expected
from arena.ratings.head_to_head import HeadToHeadTest
from tests import simulated_tuning
from tests.simulated_tuning import BEST, START, WEIGHTS, searched, shortfall

GAME, MEASURED_GAMES = "avalanche", 6000
TABLE = ("--players", "2", "--json")


def write_bot(folder: Path, slips: str, rng: str) -> None:
    policy = inspect.getsource(greedy).replace("from arena.house import Effort", "Effort = dict")
    (folder / "bot.py").write_text(f"""{policy}
import random
from collections import namedtuple
from arena.bot import run
Parameter = namedtuple("Parameter", "value min max")
START, BEST, WEIGHTS = {START}, {BEST}, {WEIGHTS}
{inspect.getsource(simulated_tuning.shortfall)}
def slipping(turn):
    if {rng}.random() < {slips}:
        return {rng}.choice(turn.legal)
    return choose(turn.view, turn.legal, turn.rng)
run(slipping)
""")
    lines = (f"{name} = {{value = {v}, min = {a}, max = {b}}}" for name, (v, a, b) in START.items())
    (folder / "bot.toml").write_text("\n".join(["[parameters]", *lines]))


def snowpit(command: str, *arguments: object) -> dict:
    line = [sys.executable, "-m", "snowpit", command, GAME, *map(str, arguments), *TABLE]
    return json.loads(subprocess.run(line, check=True, capture_output=True).stdout)


def gain(folder: Path, games: int) -> None:
    write_bot(folder, "0.3 * shortfall(turn.parameters)", "turn.rng")
    found = snowpit("tune", folder, "--max-games", games, "--restart", "--seed", 1)
    print(f"tune: {found}\nslips left: {shortfall(found['parameters']):.1%} of those at the start")
    length = ("--min-games", MEASURED_GAMES, "--max-games", MEASURED_GAMES, "--seed", 2)
    reached, available = (
        snowpit("compare", f"{folder}:{as_text(values)}", folder, "--opponent", folder, *length)
        for values in (found["parameters"], BEST)
    )
    print(
        f"found: {reached}\nbest: {available}\n{reached['elo'] / available['elo']:.0%} of the Elo"
    )


def luck(folder: Path, runs: int) -> None:
    write_bot(folder, "0.3", "random")
    ends = [snowpit("tune", folder, "--max-games", 300, "--restart") for _ in range(runs)]
    print(f"a gain was claimed in {sum(end['verdict'] == 'stronger' for end in ends)} of {runs}")


def simulated(games: int, runs: int) -> None:
    rng = Random(1)
    for elo in (50, 100, 300):
        shares = [1 - shortfall(searched(elo, games * 2 // 5, rng).best()) for _ in range(runs)]
        print(
            f"{elo} Elo to gain: median {statistics.median(shares):.0%}, "
            f"{sum(share >= 0.9 for share in shares)} of {runs} runs at 90% or more"
        )
    for elo in (0, 30, 230):
        chance, ends = expected(elo, 0), []
        for _ in range(10 * runs):
            test = HeadToHeadTest()
            while test.deals < games // 10 and not test.reading().settled:
                for _ in range(max(8, test.deals // 8)):
                    test.add(((rng.random() < chance) + (rng.random() < chance)) / 2, 0.5)
            ends.append((test.reading(), 2 * test.deals))
        print(
            f"the test at {elo} Elo, in {len(ends)} runs: "
            f"{statistics.fmean(end.verdict == 'stronger' for end, _ in ends):.1%} say stronger, "
            f"{statistics.fmean(end.interval[0] <= elo <= end.interval[1] for end, _ in ends):.1%} "
            f"hold the truth, {statistics.fmean(taken for _, taken in ends):,.0f} games"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", default=["gain", "luck", "simulated"])
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--runs", type=int, default=40)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if "gain" in options.parts:
            gain(Path(folder), options.games)
        if "luck" in options.parts:
            luck(Path(folder), options.runs)
    if "simulated" in options.parts:
        simulated(options.games, options.runs)


if __name__ == "__main__":
    main()
