"""How quick the rules are: random play through `legal` and `apply`, and listing melds.

    python benchmarks/in_process.py [--seconds 2]

Times are CPU time, and each figure is the median of several runs. Deals count towards the time,
but not as decisions.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from arena import melds
from arena.games import CHANCE, OVER, Game, find_game, game_ids
from arena.games.melding_snow import cards as melding_snow
from arena.games.must_not_follow import cards as must_not_follow
from arena.melds import climbing, shedding

RUNS = 9
HANDS = 1000

Lister = Callable[..., object]


def per_second(work: Callable[[], int], seconds: float) -> float:
    """`work` does a little, and says how much."""
    rates = []
    for _ in range(RUNS):
        done, start = 0, time.process_time()
        while (taken := time.process_time() - start) < seconds / RUNS:
            done += work()
        rates.append(done / taken)
    return statistics.median(rates)


def play_at_random(rules: type[Game], rng: Random) -> int:
    game, decisions = rules(rules.default_players), 0
    while (actor := game.actor) != OVER:
        if actor == CHANCE:
            game.apply_chance(game.draw(rng))
        else:
            game.apply(rng.choice(game.legal()))
            decisions += 1
    return decisions


def call_each(function: Lister, calls: Sequence[tuple[Any, ...]]) -> int:
    for arguments in calls:
        function(*arguments)
    return len(calls)


def climbing_calls(rng: Random) -> list[tuple[Any, ...]]:
    """Hands of every size: leading, on a single, or on a pair."""
    deck = list(melding_snow.deck(4).elements())
    hands = [melding_snow.packed(rng.sample(deck, rng.randint(1, 10))) for _ in range(HANDS)]
    return [(h, rng.choice([None, rng.randrange(26)]), melding_snow.PLAY_MOVES) for h in hands]


def shedding_calls(rng: Random) -> list[tuple[Any, ...]]:
    """Hands of every size, on any floor and with any types used."""
    deck = [*must_not_follow.DECK.elements(), *must_not_follow.WILDS]
    hands = [must_not_follow.packed(rng.sample(deck, rng.randint(1, 13))) for _ in range(HANDS)]
    return [(h, rng.randint(3, 10), rng.randrange(256), must_not_follow.PLAY_MOVES) for h in hands]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=2, help="for each figure")
    seconds, rng = parser.parse_args().seconds, Random(1)

    for game in map(find_game, game_ids()):
        rate = per_second(partial(play_at_random, game, rng), seconds)
        print(f"{game.id:18} {rate:9,.0f} decisions per CPU-second", flush=True)
    if not melds.COMPILED:
        raise SystemExit("The C comparator is not built, so the twin made those figures.")
    listings: list[tuple[str, Lister, Lister, list[tuple[Any, ...]]]] = [
        ("climbing", melds.climbing_playable, climbing.climbing_playable, climbing_calls(rng)),
        ("shedding", melds.shedding_playable, shedding.shedding_playable, shedding_calls(rng)),
    ]
    for name, fast, twin, calls in listings:
        c, python = (1e6 / per_second(partial(call_each, f, calls), seconds) for f in (fast, twin))
        print(f"listing {name} melds: C {c:.2f} µs, twin {python:.2f} µs, {python / c:.0f} x")


if __name__ == "__main__":
    main()
