"""Schedules that need no results, in which everyone meets everyone as evenly as can be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations, count, cycle, islice, permutations
from math import comb

from arena.seeds import Stream
from arena.tournaments.record import HOUSE, Seating
from arena.tournaments.seating import SeatingHistory, Seats, padded

Round = list[Seats]

MOST_COMBINATIONS = 35
"""Every possible table is played if that gives an entrant at most this many matches."""
_TRIES = 60


def schedule(
    field: Sequence[int], players: int, rounds: int, deals: int, first_round: int = 0
) -> list[Seating]:
    """The tables of `rounds` rounds among `field`."""
    design = _design(len(field), players, rounds)
    names = [*field, HOUSE]
    return [
        Seating(first_round + round, number, tuple([names[each] for each in seats]), deals)
        for round, tables in enumerate(design)
        for number, seats in enumerate(tables)
    ]


@lru_cache(maxsize=8)
def _design(entrants: int, players: int, rounds: int) -> list[Round]:
    full = count_rounds(entrants, players)
    if players == 2 or rounds == full or (_is_small(entrants, players) and rounds % full == 0):
        return list(islice(cycle(full_design(entrants, players)), rounds))
    # To cut it short or repeat it would be uneven, but any number of balanced rounds is even.
    return list(islice(_balanced(entrants, players), rounds))


def count_rounds(entrants: int, players: int) -> int:
    """The length of the `full_design`, which for a large field takes seconds to build."""
    if players == 2:
        return entrants - 1 + entrants % 2
    return _known_rounds().get((entrants, players)) or len(full_design(entrants, players))


@cache
def _known_rounds() -> dict[tuple[int, int], int]:
    """Balanced rounds come of a search, so their number follows no formula."""
    lines = files("arena.tournaments").joinpath("rounds.txt").read_text("utf-8").splitlines()
    rows = (map(int, line.split()) for line in lines if not line.startswith("#"))
    return {
        (entrants, players): rounds
        for entrants, *lengths in rows
        for players, rounds in enumerate(lengths, 3)
    }


def count_tables(entrants: int, players: int, rounds: int) -> int:
    """How many matches such a schedule holds."""
    if players > 2 and _is_small(entrants, players):
        design = full_design(entrants, players)
        if rounds % len(design) == 0:
            return rounds // len(design) * sum(map(len, design))
    return rounds * tables_a_round(entrants, players)


def tables_a_round(entrants: int, players: int) -> int:
    """How many matches one round has, not counting byes."""
    return entrants // 2 if players == 2 else -(-entrants // players)


@lru_cache(maxsize=16)
def full_design(entrants: int, players: int) -> list[Round]:
    """Rounds in which every two entrants meet at least once."""
    if players == 2:
        return _circle(entrants)
    if _is_small(entrants, players):
        few = comb(entrants - 1, players - 1) <= MOST_COMBINATIONS
        tables = combinations(range(entrants), players) if few else _rotations(entrants, players)
        return _in_rounds(tables)
    history, design = SeatingHistory(entrants), []
    rounds = _balanced(entrants, players)
    while not history.all_have_met:
        design.append(next(rounds))
        history.add(design[-1])
    return design


def _is_small(entrants: int, players: int) -> bool:
    """Whether the field is so small that seating everyone at once would keep some apart."""
    return players <= entrants <= 3 * players


def _circle(entrants: int) -> list[Round]:
    """A round robin for two, by the circle method: one stays put while the rest go round."""
    *ring, pivot = padded(range(entrants), 2)
    size = len(ring)
    steps = range(1, size // 2 + 1)
    rounds: list[Round] = [
        [*(((turn + step) % size, (turn - step) % size) for step in steps), (turn, pivot)]
        for turn in ring
    ]
    # Neighbouring rounds join the field only in a long chain, which matters if few are played.
    Stream("circle").shuffle(rounds)
    return rounds


def _rotations(entrants: int, players: int) -> Iterator[Seats]:
    """Tables made by turning a few round a ring of the field, which gives all the same games.

    Two meet as often as their distance apart occurs in the tables that are turned.
    """
    distances = Counter[int]()
    ring, stream = list(range(entrants)), Stream("rotations")

    def with_table(seats: list[int]) -> Counter[int]:
        return distances + Counter((a - b) % entrants for a, b in permutations(seats, 2))

    while len(distances) < entrants - 1:
        tries = []
        for _ in range(_TRIES):
            stream.shuffle(ring)
            tries.append(ring[:players])
        best = min(tries, key=lambda seats: sum(n * n for n in with_table(seats).values()))
        distances = with_table(best)
        for turn in range(entrants):
            yield tuple((seat + turn) % entrants for seat in best)


def _in_rounds(every_table: Iterable[Seats]) -> list[Round]:
    rounds: list[Round] = []
    for seats in every_table:
        free = (each for each in rounds if all(set(seats).isdisjoint(table) for table in each))
        if (tables := next(free, None)) is None:
            rounds.append([seats])
        else:
            tables.append(seats)
    return rounds


def _balanced(entrants: int, players: int) -> Iterator[Round]:
    """Endless rounds, each of which seats everyone with those whom they have met least."""
    history = SeatingHistory(entrants)
    for round in count():
        order = list(range(entrants))
        Stream("balanced", round).shuffle(order)
        tables = history.seat(order, players)
        history.add(tables)
        yield tables
