"""Pairs of owners whose results against each other do not fit their ratings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import sqrt

from arena.ratings.elo import expected
from arena.ratings.pairs import Pair

# Both must be passed: chance gives large gaps over few games, and style small ones over many.
LEAST_DEVIATIONS = 5.0
LEAST_EXCESS = 0.10


@dataclass
class Meetings:
    """Two owners' results against each other, from the side of the one with the smaller id."""

    games: int = 0
    points: float = 0.0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def lopsided(self) -> bool:
        excess = abs(self.points - self.expected)
        return excess > max(LEAST_DEVIATIONS * sqrt(self.variance), LEAST_EXCESS * self.games)


def lopsided_owners(
    pairs: Iterable[Pair], ratings: Mapping[int, float], owners: Mapping[int, int]
) -> dict[tuple[int, int], Meetings]:
    """The pairs of owners whose results look arranged. Bots not in `owners` are ignored."""
    meetings: dict[tuple[int, int], Meetings] = defaultdict(Meetings)
    for first, second, wins, ties, losses in pairs:
        games = wins + ties + losses
        if not games or first not in owners or second not in owners:
            continue
        if owners[first] > owners[second]:
            first, second, wins = second, first, losses
        chance = expected(ratings[first], ratings[second])
        met = meetings[owners[first], owners[second]]
        met.games += games
        met.points += wins + ties / 2
        met.expected += games * chance
        met.variance += games * chance * (1 - chance)
    return {both: met for both, met in meetings.items() if met.lopsided}
