"""What a format uses to size itself: the plans that it could follow, and the stages of one."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, log2
from typing import NamedTuple

from arena.match import MOST_DEALS
from arena.tournaments.record import Format, Plan


class Stage(NamedTuple):
    """Matches of one length among the best so many entrants."""

    entrants: int
    matches: int
    deals: int


@dataclass(frozen=True)
class PlanRequest:
    """What is known about a tournament before it is sized."""

    format: Format
    entrants: int
    players: int
    lot: str
    deals: int | None
    """The length of a match, if the organiser has fixed it."""
    has_budget: bool

    @property
    def halvings(self) -> int:
        """How often the field can be halved before one is left."""
        return ceil(log2(self.entrants))

    def most_deals(self, usual_games: int) -> int:
        """In a match: the usual number, or with a budget as many as a match may have."""
        return MOST_DEALS if self.has_budget else min(MOST_DEALS, ceil(usual_games / self.players))

    def largest_first(self, rounds: int, deals: int, fewest_rounds: int = 0) -> Iterator[Plan]:
        """From that size down: first with shorter matches, then with fewer rounds.

        By default it stops at the fewest rounds that can still put the field in order.
        """
        # With a bye in each round, one round would leave someone unplaced.
        fewest_rounds = fewest_rounds or max(2, self.halvings)
        longest, shortest = self.deals or deals, self.deals or 1
        sizes = [(rounds, each) for each in range(longest, shortest - 1, -1)]
        sizes += [(each, shortest) for each in range(rounds - 1, fewest_rounds - 1, -1)]
        return (Plan(self.format, self.entrants, self.players, self.lot, *size) for size in sizes)
