"""The picture is the position in Forsyth-Edwards Notation. Seat 1 is White."""

import re
from collections.abc import Sequence

from arena.games.openspiel.shown import Shown
from arena.table import Grid, Piece, Player, Row, Shape, Table

BLACK, WHITE = 0, 1
SHAPES: dict[str, Shape] = {
    "k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn",
}  # fmt: skip
ARMY = {"q": 1, "r": 2, "b": 2, "n": 2, "p": 8}


def describe(game: Shown, seat: int | None, names: Sequence[str]) -> Table:
    placing, mover, *_ = game.picture(None).split()
    rows = re.sub(r"\d", lambda run: "." * int(run[0]), placing).split("/")
    check = game.log and game.log[-1]["name"].endswith(("+", "#"))
    checked = ("K" if mover == "w" else "k") if check else None
    cells = [[None if at == "." else _piece(at, at == checked) for at in row] for row in rows]
    near = WHITE if seat is None else seat
    grid = Grid(cells, "checkered", rows=list("87654321"), turned=near == BLACK)
    black = Player(["Black", _taken(placing.swapcase(), WHITE)], note="In check" * (checked == "k"))
    white = Player(["White", _taken(placing, BLACK)], note="In check" * (checked == "K"))
    return Table([grid], [black, white], near)


def _piece(letter: str, lit: bool = False) -> Piece:
    if letter.isupper():
        return Piece(WHITE, SHAPES[letter.lower()], "white", lit=lit)
    return Piece(BLACK, SHAPES[letter], "black", lit=lit)


def _taken(placing: str, loser: int) -> Row:
    """What is missing from the side that is written in small letters."""
    lost = {kind: count - placing.count(kind) for kind, count in ARMY.items()}
    # Each piece beyond the army's was once a pawn.
    lost["p"] += sum(count for count in lost.values() if count < 0)
    letters = "".join(kind * count for kind, count in lost.items())
    return Row([_piece(letter) for letter in (letters.upper() if loser == WHITE else letters)])
