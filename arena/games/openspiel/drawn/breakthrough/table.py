"""The picture has rows such as `7b.b..b.b`, from the top, and then the columns' letters."""

from collections.abc import Sequence

from arena.games.openspiel.shown import Shown
from arena.table import Grid, Piece, Player, Table

PAWNS = {"b": Piece(0, "pawn", "black"), "w": Piece(1, "pawn", "white")}
LONGEST_SIDE = 26


def describe(game: Shown, seat: int | None, names: Sequence[str]) -> Table | None:
    rows = [line[1:] for line in game.picture(None).splitlines()[:-1]]
    if not rows or max(len(rows), len(rows[0])) > LONGEST_SIDE:
        return None
    near = 1 if seat is None else seat
    grid = Grid(
        [[PAWNS.get(mark) for mark in row] for row in rows],
        "checkered",
        rows=[str(row) for row in range(len(rows), 0, -1)],
        turned=near == 0,
    )
    players = [
        Player([pawn, f"{str(pawn.colour).title()}, with {''.join(rows).count(mark)} left"])
        for mark, pawn in PAWNS.items()
    ]
    return Table([grid], players, near)
