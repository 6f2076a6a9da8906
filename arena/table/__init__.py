"""A game's table as plain data, which the viewer draws. docs/tables.md is the manual.

A game's table.py builds one for each position:

    def describe(game, seat, names):
        cells = [[None if owner is None else Piece(owner) for owner in row] for row in game.board]
        return Table([Grid(cells)])

`describing` calls it and checks what it gives. static/viewer/described/ draws it.
"""

from collections.abc import Sequence
from typing import Literal

import msgspec

__all__ = [
    "Card",
    "Cell",
    "Column",
    "Counters",
    "Grid",
    "Hand",
    "Piece",
    "Pile",
    "Player",
    "Row",
    "Table",
]

Colour = Literal["black", "white", "red", "yellow", "green", "blue"]
Shape = Literal[
    "disc", "square", "triangle", "star", "cross", "ring",
    "king", "queen", "rook", "bishop", "knight", "pawn",
]  # fmt: skip
Style = Literal["tiles", "checkered", "cloth", "holes", "hex"]


class _Data(msgspec.Struct, tag=True, omit_defaults=True):
    """A reel holds a table for every step, so defaults are left out of it."""


class Piece(_Data):
    seat: int | None = None
    """Its owner, whose colour and number it has unless it has a `colour`."""
    shape: Shape = "disc"
    colour: Colour | None = None
    text: str | int = ""
    lit: bool = False
    pick: str = ""


class Card(_Data):
    text: str | int | None = None
    """None lies face down."""
    suit: str = ""
    colour: Colour | None = None
    lit: bool = False
    pick: str = ""

    def __post_init__(self) -> None:
        # What is not drawn would still reach the browser.
        if self.text is None:
            self.suit, self.colour = "", None


class Hand(_Data):
    """Cards that overlap."""

    cards: Sequence[Card]
    label: str = ""


class Pile(_Data):
    count: int
    top: Card | None = None
    """With none, the pile is face down."""
    label: str = ""
    pick: str = ""


class Counters(_Data):
    """A bowl of seeds, coins or chips."""

    count: int
    label: str = ""
    pick: str = ""


class Cell(_Data):
    """For a cell that is not like the others."""

    holds: Piece | Card | Counters | str | None = None
    colour: Colour | None = None
    gap: bool = False
    """Whether the board has no cell here."""


class Grid(_Data):
    """A cell is picked by its name, such as `b3`."""

    cells: Sequence[Sequence[Cell | Piece | Card | Counters | str | None]]
    """Row by row, from the top."""
    style: Style = "tiles"
    columns: Sequence[str] = ()
    """Their names, from the left. By default a, b, c and so on."""
    rows: Sequence[str] = ()
    """Their names, from the top. By default 1, 2, 3 and so on."""
    label: str = ""
    """A caption, which begins its picks too."""
    turned: bool = False
    """Whether it is seen from the far side."""
    edges: tuple[Colour, Colour] | None = None
    """Of the top and bottom, and of the left and right."""


class Row(_Data):
    things: Sequence["Thing"]
    label: str = ""
    board: bool = False
    """Whether they lie on a wooden board."""


class Column(_Data):
    things: Sequence["Thing"]
    label: str = ""


Thing = Piece | Card | Hand | Pile | Counters | Grid | Row | Column | str | None
"""A string is a label, and None is an empty space for a card."""


class Player(_Data):
    """What lies in a seat's place, beside its name."""

    things: Sequence[Thing] = ()
    score: int | None = None
    note: str = ""
    """A word or two, such as "Passes"."""


class Table(_Data):
    middle: Sequence[Thing]
    """From top to bottom."""
    players: Sequence[Player] = ()
    """One for each seat, or none."""
    near: int | None = None
    """The seat at the bottom, where a board has sides."""
