"""Tunes a made-up bot whose strength is a known function of its parameters. No game is played."""

from arena.parameters import Parameter
from arena.ratings.elo import expected
from arena.spsa import Search

START = {
    "a": Parameter(0.2, 0.0, 1.0),
    "b": Parameter(80.0, 0.0, 100.0),
    "c": Parameter(-0.7, -1.0, 1.0),
    "d": Parameter(0.0035, 0.0, 0.01),
    "e": Parameter(15, 1, 21),
    "f": Parameter(3, 0, 3),
}
BEST = {"a": 0.7, "b": 30.0, "c": 0.2, "d": 0.008, "e": 6, "f": 1}
WEIGHTS = {"a": 0.4, "b": 0.2, "c": 0.1, "d": 0.1, "e": 0.1, "f": 0.1}


def shortfall(values):
    """1 at the start, and 0 at best."""
    return sum(
        weight * ((values[name] - BEST[name]) / (START[name].value - BEST[name])) ** 2
        for name, weight in WEIGHTS.items()
    )


def searched(elo, deals, rng):
    """`elo` is all that there is to gain."""
    search = Search(START, deals, str(rng.random()), [])
    while round_ := search.next_round():
        nudges = [search.nudge(deal) for deal in round_]
        odds = [
            expected(elo * shortfall(minus), elo * shortfall(plus)) for _, plus, minus in nudges
        ]
        search.step(nudges, [(rng.random() < p) + (rng.random() < p) - 1 for p in odds])
    return search
