"""The picture has a line for each row, from the top: `.ox`."""

from collections.abc import Sequence

from arena.games.openspiel.drawn.lines import winning_line
from arena.games.openspiel.shown import Shown
from arena.table import Grid, Piece, Player, Table

NUMBERS = ("0", "1", "2")


def describe(game: Shown, seat: int | None, names: Sequence[str]) -> Table:
    rows = game.picture(None).split()
    line = winning_line(rows, "xo", game.returns())
    cells = [
        [_piece(mark, (y, x) in line) for x, mark in enumerate(row)] for y, row in enumerate(rows)
    ]
    players = [Player([_piece("x"), "Crosses"]), Player([_piece("o"), "Noughts"])]
    return Table([Grid(cells, "tiles", NUMBERS, NUMBERS)], players)


def _piece(mark: str, lit: bool = False) -> Piece | None:
    pieces = {"x": Piece(0, "cross", "black", lit=lit), "o": Piece(1, "ring", "white", lit=lit)}
    return pieces.get(mark)
