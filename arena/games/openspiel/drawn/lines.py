"""Finds the winning line, for the games that are won by one."""

from collections.abc import Sequence
from itertools import product

Spot = tuple[int, int]


def _longest_lines(rows: Sequence[str], mark: str) -> set[Spot]:
    """The row and column of each cell in the longest straight runs of that mark."""
    spots = {(y, x) for y, row in enumerate(rows) for x, each in enumerate(row) if each == mark}
    runs = []
    for (y, x), (down, across) in product(spots, [(0, 1), (1, 0), (1, 1), (1, -1)]):
        run: list[Spot] = []
        while (spot := (y + down * len(run), x + across * len(run))) in spots:
            run.append(spot)
        runs.append(run)
    longest = max(map(len, runs), default=0)
    return {spot for run in runs if len(run) == longest for spot in run}


def winning_line(rows: Sequence[str], marks: str, returns: Sequence[float]) -> set[Spot]:
    """`marks` has one for each seat. It is empty until somebody has won."""
    return _longest_lines(rows, marks[returns.index(1)]) if 1 in returns else set()
