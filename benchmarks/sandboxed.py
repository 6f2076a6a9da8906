"""What a sandboxed Python bot's decision costs, beside a bare JSON round trip to the same bot.

    python -m benchmarks.sandboxed [--sandbox native] [--game melding-snow]

The cost is the CPU time of both sides, on one core. For a decision it covers all that a match
does: starting the bots, the rules, forced moves, views, events and the replay. Only the turns
that a bot is asked count as decisions. A bare trip sends one turn again and again, with the
standard library's JSON and no rules or clock: a real turn of median length, or one with no view.
On `docker`, the CPU time of the engine and of the warden is not seen, so look at the wall time too.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.games import Game, Json, find_game
from arena.house import RANDOM
from arena.match import MOST_DEALS, play_match
from arena.referee import messages
from arena.referee.player import Allowance, HousePlayer
from arena.referee.program import ProgramPlayer
from arena.replay import encode_replay, read_replay, walk
from benchmarks import GAME
from benchmarks.programs import built, random_bot
from benchmarks.timing import on_one_core
from sandbox import Limits, Program, Sandbox, open_sandbox

RUNS = 5
TRIPS = 10_000
SHORTEST_TURN = {"type": "turn", "id": 1, "legal": ["pass", "play 5 5"]}


class Cost(NamedTuple):
    """In microseconds, for each decision."""

    referee: float
    bot: float
    wall: float

    @property
    def cpu(self) -> float:
        return self.referee + self.bot

    def __str__(self) -> str:
        sides = f"referee {self.referee:.0f}, bot {self.bot:.0f}"
        return f"{self.cpu:4.0f} CPU ({sides}), {self.wall:.0f} wall"


class Stopwatch:
    def __init__(self) -> None:
        self._cpu, self._wall = time.process_time_ns(), time.perf_counter_ns()

    def cost(self, bots_ns: int, decisions: int) -> Cost:
        spent = time.process_time_ns() - self._cpu, bots_ns, time.perf_counter_ns() - self._wall
        return Cost(*(ns / 1000 / decisions for ns in spent))


def match(box: Sandbox, bot: Program, game: type[Game]) -> Cost:
    entrants = [ProgramPlayer(box, bot, Allowance()) for _ in range(game.default_players)]
    names: list[Json] = [{"name": "random"}] * len(entrants)
    decisions, stopwatch = 0, Stopwatch()
    for each in play_match(game, game.variants[0], entrants, "benchmark", MOST_DEALS):
        played = each.played
        if played.result.faults:
            raise SystemExit(f"A bot faulted: {played.result.faults}")
        encode_replay(game, game.variants[0], names, played.steps, played.result)
        decisions += sum(len(record.steps) for record in played.records if record)
    return stopwatch.cost(sum(entrant.spent_ns() for entrant in entrants), decisions)


def bare_trip(box: Sandbox, bot: Program, turn: Json) -> Cost:
    process = box.start(bot, Limits())

    def trip() -> None:
        process.send(json.dumps(turn, separators=(",", ":")).encode() + b"\n")
        answer = b""
        while not answer.endswith(b"\n"):
            if (streams := process.receive(1)) is None:
                raise SystemExit("The bot ended.")
            answer += streams[0]
        json.loads(answer)

    try:
        trip()
        started, stopwatch = process.cpu_ns(), Stopwatch()
        for _ in range(TRIPS):
            trip()
        return stopwatch.cost(process.cpu_ns() - started, TRIPS)
    finally:
        process.stop()


def median_turn(rules: type[Game]) -> bytes:
    players, variant = rules.default_players, rules.variants[0]
    turns = []
    for each in play_match(rules, variant, [HousePlayer(RANDOM) for _ in range(players)], "", 2):
        played = each.played
        replay = encode_replay(
            rules, variant, [{"name": ""}] * players, played.steps, played.result
        )
        seen = [0] * players
        for *_, game in walk(read_replay(replay)):
            if len(game.legal()) > 1:
                seat = game.actor
                events, seen[seat] = game.events(seat, seen[seat]), len(game.log)
                turns.append(messages.turn(1, 1000, game.legal(), game.view(seat), events))
    return sorted(turns, key=len)[len(turns) // 2]


def median_cost(costs: Sequence[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.cpu)[len(costs) // 2]


def costs(sandbox: str, game_id: str) -> list[Cost]:
    """Of a decision in a match, a bare trip with a real turn, and one with no view."""
    game = find_game(game_id)
    turn = json.loads(median_turn(game))
    with on_one_core(), tempfile.TemporaryDirectory() as home:
        box = open_sandbox(sandbox)
        bot = built(random_bot(), box, Path(home))
        runs = [
            (match(box, bot, game), bare_trip(box, bot, turn), bare_trip(box, bot, SHORTEST_TURN))
            for _ in range(RUNS)
        ]
    return [median_cost(each) for each in zip(*runs, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sandbox", default="native")
    parser.add_argument("--game", default=GAME)
    options = parser.parse_args()
    whole, bare, shortest = costs(options.sandbox, options.game)
    print(f"The median of {RUNS} runs, in microseconds:")
    print(f"decision in a match   {whole}")
    print(f"bare trip, real turn  {bare}; a decision is {whole.cpu / bare.cpu:.1f} x")
    print(f"bare trip, no view    {shortest}; a decision is {whole.cpu / shortest.cpu:.1f} x")


if __name__ == "__main__":
    main()
