"""Asks a game's table.py for its table, and checks the answer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, product
from string import ascii_lowercase
from traceback import extract_tb
from types import ModuleType

import msgspec

from arena import parts
from arena.games import Game
from arena.table import Cell, Column, Counters, Grid, Hand, Piece, Pile, Player, Row, Table, Thing

FILE = "table.py"
MOST_BYTES = 200_000
LONGEST_SIDE = 40


def has_table(game: type[Game]) -> bool:
    """Whether its table.py draws it, or would if it were not broken."""
    try:
        return _part(game) is not None
    except parts.BrokenPart:
        return True


def table_of(game: Game, seat: int | None, names: Sequence[str]) -> Table | None:
    """With every grid's names filled in, or None to show the game's text. Raises BrokenPart."""
    if (part := _part(type(game))) is None:
        return None
    try:
        given = part.describe(game, seat, list(names))
    except (Exception, SystemExit) as error:
        lines = [
            at.lineno for at in extract_tb(error.__traceback__) if at.filename == part.__file__
        ]
        where = f"line {lines[-1]}" if lines else "it"
        problem = f"{where} raised {type(error).__name__}: {error!s:.200}"
        raise parts.broken(type(game), FILE, problem) from error
    try:
        return None if given is None else _checked(given, game.players)
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
        problem = f"`describe` gave a table that cannot be drawn: {error}"
        raise parts.broken(type(game), FILE, problem) from error


def picks_on(table: Table) -> set[str]:
    """All that a choice may name."""
    picks = {f"seat {seat}" for seat in range(len(table.players))}
    for thing in _everything_on(table):
        picks.update(_picks_of(thing) if isinstance(thing, Grid) else [getattr(thing, "pick", "")])
    return picks - {""}


@cache
def _part(game: type[Game]) -> ModuleType | None:
    if parts.path(game, parts.DRAWING) or (part := parts.module(game, "table")) is None:
        return None
    if not hasattr(part, "describe"):
        raise parts.broken(game, FILE, "it does not define describe")
    return part


def _checked(given: object, players: int) -> Table:
    if not isinstance(given, Table):
        raise TypeError(f"it must be an arena.table.Table, and is {given!r:.60}")
    if len(sent := msgspec.json.encode(given)) > MOST_BYTES:
        raise ValueError(f"it takes {len(sent)} bytes as JSON, and the most is {MOST_BYTES}")
    checked = msgspec.json.decode(sent, type=Table)
    if len(checked.players) not in (0, players):
        raise ValueError(f"it has {len(checked.players)} players, and the game has {players}")
    checked.players = checked.players or [Player() for _ in range(players)]
    _check_seat(checked.near, players)
    for thing in _everything_on(checked):
        match thing:
            case Piece(seat=seat):
                _check_seat(seat, players)
            case Pile(count=count) | Counters(count=count) if count < 0:
                raise ValueError(f"a count is {count}, which is less than 0")
            case Grid():
                _name_cells(thing)
    return checked


def _check_seat(seat: int | None, players: int) -> None:
    if seat not in (None, *range(players)):
        raise ValueError(f"it names seat {seat}, and the seats are 0 to {players - 1}")


def _name_cells(grid: Grid) -> None:
    height, widths = len(grid.cells), sorted({len(row) for row in grid.cells})
    if len(widths) > 1:
        raise ValueError(f"a grid's rows must be of one length, and have {widths} cells")
    if not (1 <= height <= LONGEST_SIDE and 1 <= widths[0] <= LONGEST_SIDE):
        raise ValueError(f"a grid must have 1 to {LONGEST_SIDE} rows, and as many columns")
    letters = chain(ascii_lowercase, map("".join, product(ascii_lowercase, repeat=2)))
    grid.columns = grid.columns or list(islice(letters, widths[0]))
    grid.rows = grid.rows or [str(row + 1) for row in range(height)]
    for kind, names, count in (("columns", grid.columns, widths[0]), ("rows", grid.rows, height)):
        if not len(names) == len(set(names)) == count:
            raise ValueError(f"a grid's {count} {kind} need a name each, and have {names}")


def _picks_of(grid: Grid) -> Iterator[str]:
    """described/grid.js gives cells the same names."""
    names = [
        f"{column},{row}" if column[-1:].isdigit() else column + row
        for row, cells in zip(grid.rows, grid.cells, strict=True)
        for column, cell in zip(grid.columns, cells, strict=True)
        if not (isinstance(cell, Cell) and cell.gap)
    ]
    for name in [*names, *(grid.columns if grid.style == "holes" else ())]:
        yield f"{grid.label} {name}" if grid.label else name


def _everything_on(table: Table) -> Iterator[Thing | Cell]:
    return _with_contents(chain(table.middle, *(player.things for player in table.players)))


def _with_contents(things: Iterable[Thing | Cell]) -> Iterator[Thing | Cell]:
    for thing in things:
        yield thing
        match thing:
            case Row(things=inside) | Column(things=inside):
                yield from _with_contents(inside)
            case Grid(cells=cells):
                yield from _with_contents(chain(*cells))
            case Hand(cards=cards):
                yield from cards
            case Cell(holds=one) | Pile(top=one):
                yield from _with_contents([one])
