"""Us beside the peers, and against each target for speed: python -m benchmarks.speed

It takes about ten minutes, on two cores that do nothing else. The peers go in an environment of
their own, under .tools/. They play other games than ours, so theirs are yardsticks and not rivals'
times. The `docker` row needs root, to start a private engine; `--no-docker` leaves it out.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
import venv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arena.games import find_game
from benchmarks import GAME, in_process, ladder, sandboxed
from tests import docker_engine

ROOT = Path(__file__).parents[1]
PEERS = ROOT / ".tools" / "peers"
PYTHON = PEERS / "bin" / "python"


class Row(NamedTuple):
    measure: str
    ours: float
    reference: str
    theirs: float
    least: float = 0
    most: float = float("inf")
    """The target, for ours divided by theirs."""

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        target = f"at least {self.least:.3g}" if self.least else f"at most {self.most:g}"
        verdict = "met" if self.least <= ratio <= self.most else "MISSED"
        ours, theirs = (f"{n:,.0f}" if n >= 20 else f"{n:.2g}" for n in (self.ours, self.theirs))
        cells = [self.measure, ours, f"{self.reference}: {theirs}", f"{ratio:.3g}", target, verdict]
        return f"| {' | '.join(cells)} |"


def peers() -> dict[str, float]:
    if not PEERS.exists():
        venv.create(PEERS, with_pip=True)
    pins = Path(__file__).with_name("peers.txt")
    subprocess.run([PYTHON, "-m", "pip", "install", "-qq", "--no-deps", "-r", pins], check=True)
    return json.loads(subprocess.check_output([PYTHON, "-m", "benchmarks.peers"], cwd=ROOT))


def rules(rates: dict[str, float]) -> Iterator[Row]:
    for title in in_process.random_games():
        rate, first = rates[title], title == find_game(GAME).title
        peer, least = ("OpenSpiel, Dou Dizhu", 1.5) if first else ("OpenSpiel, dominoes", 8)
        yield Row(f"{title} in process, decisions a second", rate, peer, rates[peer], least)
    for title, (c, twin) in in_process.microseconds_a_listing().items():
        yield Row(f"listing melds in {title}, µs", c, "the Python twin", twin, most=1 / 10)


def decisions(rates: dict[str, float]) -> Iterator[Row]:
    whole, bare, shortest = (cost.cpu for cost in sandboxed.costs("native", GAME))
    measure, kaggle = "a sandboxed decision, µs", "kaggle-environments, ConnectX"
    yield Row(measure, whole, "a bare trip with the same turn", bare, most=3)
    yield Row(measure, whole, "a bare trip with no view", shortest, most=3)
    yield Row(measure, whole, kaggle, 1e6 / rates[kaggle], most=1 / 20)


def site(with_docker: bool) -> Iterator[Row]:
    measure, two = "rated games an hour", ladder.through_the_site(workers=2)
    rate = two.games_an_hour
    yield Row(measure, rate, "the arena alone", ladder.by_the_arena_alone(two.deals, 2), 0.9)
    yield Row(measure, rate, "the aim", 100_000, 1)
    yield Row(measure, rate, "one worker", ladder.through_the_site(workers=1).games_an_hour, 1.8)
    yield Row("from upload to ±30, s", two.seconds_to_rate, "a minute", 60, most=1)
    yield Row("a stored game, bytes", two.bytes_a_game, "the aim", 3000, most=1)
    if with_docker:
        with (
            docker_engine.shared_engine() as engine,
            docker_engine.using(docker_engine.environment(engine, every_language=False)),
        ):
            run = ladder.through_the_site(workers=2, sandbox="docker")
        measure += f" on `docker`, {statistics.mean(run.deals):.0f} deals a match"
        yield Row(measure, run.games_an_hour, "`native`", rate, 1 / 3)


def start_up() -> Row:
    def milliseconds(*command: str | Path) -> float:
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return 1000 * (time.perf_counter() - began)

    play = [Path(sys.executable).with_name("snowpit"), "play", GAME]
    # Our own Python would flatter us: an editable install doubles the time that it takes to start.
    commands = [*play, *["house:greedy"] * 4], [PYTHON, "-c", "pass"]
    runs = [[milliseconds(*command) for command in commands] for _ in range(21)]
    ours, python = map(statistics.median, zip(*runs, strict=True))
    return Row("`snowpit play`, one game, ms", ours, "`python -c pass`", python, most=15)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docker", action=argparse.BooleanOptionalAction, default=True)
    options, rates = parser.parse_args(), peers()
    for game, rate in rates.items():
        print(f"{game}: {rate:,.0f} decisions per CPU-second")
    print("\n| measure | ours | reference | ratio | target | |\n|---|---|---|---|---|---|")
    for rows in (rules(rates), decisions(rates), [start_up()], site(options.docker)):
        for row in rows:
            print(row, flush=True)


if __name__ == "__main__":
    main()
