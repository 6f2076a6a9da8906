"""The picture has a line for each row, from the top: `. x o .`."""

from collections import deque
from collections.abc import Sequence

from arena.games.openspiel.shown import Shown
from arena.table import Grid, Piece, Player, Table

MARKS = ("xXyz", "oOpq")
"""By seat. With `string_rep=explicit`, the letter says which edges a stone is joined to."""
LONGEST_SIDE = 26
NEIGHBOURS = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))

Spot = tuple[int, int]


def describe(game: Shown, seat: int | None, names: Sequence[str]) -> Table | None:
    rows = [line.split() for line in game.picture(None).splitlines()]
    if not rows or max(len(rows), len(rows[0])) > LONGEST_SIDE:
        return None
    owners = {
        (y, x): owner
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        for owner in (0, 1)
        if mark in MARKS[owner]
    }
    width = len(rows[0])
    winner = int(game.returns()[1] > 0)
    chain = _shortest_chain(owners, winner, (len(rows), width)[winner] - 1)
    cells = [
        [_stone(owners[y, x], (y, x) in chain) if (y, x) in owners else None for x in range(width)]
        for y in range(len(rows))
    ]
    players = [Player([_stone(0), "Top to bottom"]), Player([_stone(1), "Left to right"])]
    return Table([Grid(cells, "hex", edges=("black", "white"))], players)


def _stone(owner: int, lit: bool = False) -> Piece:
    return Piece(owner, colour="white" if owner else "black", lit=lit)


def _shortest_chain(owners: dict[Spot, int], winner: int, far_edge: int) -> list[Spot]:
    """Black's runs from row 0 to that row, and White's from column 0 to that column."""
    stones = {spot for spot, owner in owners.items() if owner == winner}
    chains = deque([spot] for spot in sorted(stones) if spot[winner] == 0)
    while chains:
        y, x = end = (chain := chains.popleft())[-1]
        if end[winner] == far_edge:
            return chain
        if end in stones:
            stones.remove(end)
            around = ((y + down, x + across) for down, across in NEIGHBOURS)
            chains += ([*chain, spot] for spot in around if spot in stones)
    return []
