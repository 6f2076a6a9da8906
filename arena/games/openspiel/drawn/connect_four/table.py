"""The picture has a line for each row, from the top: `.ox..x.`."""

from collections.abc import Sequence

from arena.games.openspiel.drawn.lines import winning_line
from arena.games.openspiel.shown import Shown
from arena.table import Grid, Piece, Player, Table

MARKS = "xo"
LONGEST_SIDE = 26


def describe(game: Shown, seat: int | None, names: Sequence[str]) -> Table | None:
    rows = game.picture(None).split()
    if not rows or max(len(rows), len(rows[0])) > LONGEST_SIDE:
        return None
    line = winning_line(rows, MARKS, game.returns())
    cells = [
        [
            Piece(MARKS.index(mark), lit=(y, x) in line) if mark in MARKS else None
            for x, mark in enumerate(row)
        ]
        for y, row in enumerate(rows)
    ]
    # Columns are numbered as the moves are, and rows from the bottom, where the discs land.
    columns = [str(column) for column in range(len(rows[0]))]
    grid = Grid(cells, "holes", columns, [str(row) for row in range(len(rows), 0, -1)])
    return Table([grid], [Player([Piece(owner), f"Plays {MARKS[owner]}"]) for owner in (0, 1)])
