"""The picture has a heading, the columns' letters, and then rows such as `4 - - x o o - - - 4`."""

from collections.abc import Sequence

from arena.games.openspiel.shown import Shown
from arena.table import Grid, Piece, Player, Table

DISCS = {"x": Piece(0, colour="black"), "o": Piece(1, colour="white")}


def describe(game: Shown, seat: int | None, names: Sequence[str]) -> Table:
    rows = [line.split()[1:-1] for line in game.picture(None).splitlines() if line[:1].isdigit()]
    passer = game.log[-1]["seat"] if game.log and game.log[-1]["name"] == "pass" else None
    players = [
        Player(
            [disc, str(disc.colour).title()],
            score=sum(row.count(mark) for row in rows),
            note="Passes" if disc.seat == passer else "",
        )
        for mark, disc in DISCS.items()
    ]
    return Table([Grid([[DISCS.get(mark) for mark in row] for row in rows], "cloth")], players)
