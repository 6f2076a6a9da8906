"""How quick the rules are: random play through `legal` and `apply`, and listing melds.

    python -m benchmarks.in_process

Times are CPU time, and each figure is the median of several runs. Deals count towards the time,
but not as decisions.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from arena import melds
from arena.games import CHANCE, OVER, Game, find_game, game_ids
from arena.games.melding_snow import cards as melding_snow
from arena.games.must_not_follow import cards as must_not_follow
from arena.melds import climbing, shedding
from benchmarks.timing import Work, per_second

HANDS = 1000

Lister = Callable[..., object]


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


def random_games() -> dict[str, Work]:
    """By title. Each call plays one game, and gives its number of decisions."""
    games, rng = map(find_game, game_ids()), Random(1)
    return {game.title: partial(play_at_random, game, rng) for game in games}


def microseconds_a_listing() -> dict[str, tuple[float, float]]:
    """In C and by the twin, for each game that has melds."""
    if not melds.COMPILED:
        raise SystemExit("The C comparator is not built.")
    rng = Random(1)
    listings = {
        "Melding Snow": (climbing_calls(rng), melds.climbing_playable, climbing.climbing_playable),
        "Must Not Follow": (
            shedding_calls(rng),
            melds.shedding_playable,
            shedding.shedding_playable,
        ),
    }
    costs = {}
    for title, (calls, c, twin) in listings.items():
        rates = per_second(
            {"C": partial(call_each, c, calls), "twin": partial(call_each, twin, calls)}
        )
        costs[title] = 1e6 / rates["C"], 1e6 / rates["twin"]
    return costs


def main() -> None:
    for title, rate in per_second(random_games()).items():
        print(f"{title:18} {rate:9,.0f} decisions per CPU-second")
    for title, (c, twin) in microseconds_a_listing().items():
        print(f"Listing melds in {title}: C {c:.2f} µs, twin {twin:.2f} µs, {twin / c:.0f} x")


if __name__ == "__main__":
    main()
