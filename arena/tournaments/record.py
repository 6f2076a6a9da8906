"""A tournament's plan, tables and results. msgspec can store all but the `Record`."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Final, Literal, NamedTuple, Self

from msgspec import Struct, structs

from arena.seeds import Stream

Format = Literal["round-robin", "swiss", "knockout", "final"]

HOUSE: Final = -1
"""In a seat that no entrant holds. Results against it count for nothing, so it favours nobody."""


class Plan(Struct, frozen=True):
    """All that is fixed before the first game."""

    format: Format
    entrants: int
    players: int
    lot: str
    """Seeds whatever is drawn by lot. It tells nothing of the deals."""
    rounds: int
    deals: int
    """In one match, each played once from every seat."""
    top_rounds: int = 0
    top_deals: int = 0
    """The same two, for the second stage of a rated final."""

    def by_lot(self, entrants: Collection[int]) -> list[int]:
        order = sorted(entrants)
        Stream(self.lot, "lot").shuffle(order)
        return order


class Result(Struct, frozen=True, gc=False, omit_defaults=True):
    """A match, summed up by its table's seats."""

    games: int
    halves: list[list[int]]
    """[a][b] is 2 for each game in which a finished above b, and 1 for each tie."""
    firsts: list[int]
    fingerprints: tuple[str, ...] = ()
    """Of its games, unless none can be a repeat."""

    @classmethod
    def of(cls, games: Sequence[Sequence[int]], fingerprints: Sequence[str] = ()) -> Self:
        """Sum up a match from each game's ranks, which are in the order of the table's seats."""
        seats = range(len(games[0]))
        halves = [[0 for _ in seats] for _ in seats]
        for a, b in permutations(seats, 2):
            halves[a][b] = sum((ranks[a] < ranks[b]) + (ranks[a] <= ranks[b]) for ranks in games)
        firsts = [sum(ranks[a] == 1 for ranks in games) for a in seats]
        return cls(len(games), halves, firsts, tuple(fingerprints))


class Meeting(NamedTuple):
    """How one entrant did against another in one match."""

    entrant: int
    opponent: int
    halves: int
    games: int


class Seating(Struct, frozen=True, gc=False):
    """Who sits at one table in one round, and the result. Rounds and tables count from 0."""

    round: int
    number: int
    seats: tuple[int, ...]
    deals: int
    """0 if there is nothing to play for, as at a bye."""
    result: Result | None = None

    @property
    def entrants(self) -> list[int]:
        return [entrant for entrant in self.seats if entrant != HOUSE]

    @property
    def is_bye(self) -> bool:
        return self.deals == 0 or len(self.entrants) < 2

    @property
    def is_settled(self) -> bool:
        return self.result is not None or self.is_bye

    def with_result(self, result: Result) -> Self:
        return structs.replace(self, result=result)

    def without(self, gone: Collection[int]) -> Self:
        """This table with the house in the seats of those who have left."""
        seats = tuple(HOUSE if entrant in gone else entrant for entrant in self.seats)
        return structs.replace(self, seats=seats)

    def meetings(self) -> Iterator[Meeting]:
        """Each pair of entrants twice, once from either side."""
        if result := self.result:
            for (a, entrant), (b, opponent) in permutations(enumerate(self.seats), 2):
                if HOUSE not in (entrant, opponent):
                    yield Meeting(entrant, opponent, result.halves[a][b], result.games)


@dataclass(frozen=True)
class Record:
    """The tables drawn so far, and who has left."""

    tables: Sequence[Seating] = ()
    withdrawn: frozenset[int] = frozenset()
    disqualified: frozenset[int] = frozenset()

    @property
    def gone(self) -> frozenset[int]:
        return self.withdrawn | self.disqualified

    @property
    def rounds(self) -> int:
        return 1 + max((table.round for table in self.tables), default=-1)

    def remaining(self, plan: Plan) -> list[int]:
        gone = self.gone
        return [entrant for entrant in range(plan.entrants) if entrant not in gone]

    def struck(self, entrants: Collection[int]) -> list[Seating]:
        """The tables, as if these had never sat at them."""
        gone = frozenset(entrants)
        return [it if gone.isdisjoint(it.seats) else it.without(gone) for it in self.tables]


class Merit(NamedTuple):
    """An entrant's standing under a format's rules. A greater `key` is a better place."""

    key: tuple[float, ...]
    score: float | None = None


class Placing(Struct, frozen=True):
    entrant: int
    rank: int
    """Shared by those whom no tie-break parts."""
    score: float | None
    """From 0 to 1, in a round robin or a Swiss."""
    games: int
    rating: float | None
    """From this tournament's games alone, about a mean of 1500."""
    margin: float | None
    could_be: tuple[int, int]
    """The best and the worst rank that the games do not rule out."""
    too_close: bool
    """Whether the games fail to show that it is stronger than the next in the table."""
    repeats: int = 0
    """How many of its games repeat an earlier one, and so make nothing surer."""
