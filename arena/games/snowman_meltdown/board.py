"""The wrapping board, and where a snowman can go on it."""

from collections.abc import Mapping
from functools import cache
from itertools import product

SIDE = 4
FILES, ROWS = "abcd", "1234"
SQUARES = tuple(file + row for row in reversed(ROWS) for file in FILES)
"""In reading order, from the north-west."""

AXES = {"suns": (0, 1), "moons": (1, 0), "crowns": (1, -1), "arms": (1, 1)}
"""One step along each suit's axis, as (east, north)."""
SUITS = tuple(AXES)
TILES = {f"{suit}-{value}": (suit, value) for suit in SUITS for value in (0, 1, 2, 5)}


@cache
def fares(square: str, tile: str, suit: str) -> Mapping[str, int]:
    """The squares that a snowman of `suit` can reach from this tile, with the coins each costs."""
    tile_suit, value = TILES[tile]
    free = [value - 1, value, value + 1] if suit == tile_suit else [value]
    steps = [_shifted(square, *step) for step in product((-1, 0, 1), repeat=2) if any(step)]
    paid = steps + _along(square, tile_suit, [value - 1, value + 1])
    costs = dict.fromkeys(paid, 1) | dict.fromkeys(_along(square, tile_suit, free), 0)
    return dict(sorted(costs.items()))


@cache
def journeys(square: str, size: int, tile: str, suit: str, can_pay: bool) -> dict[str, str]:
    """A snowman's moves by destination, before force fields are reckoned with."""
    reach = fares(square, tile, suit)
    return {to: f"move {square} {size} {to}" for to in reach if can_pay or not reach[to]}


def _along(square: str, suit: str, distances: list[int]) -> list[str]:
    east, north = AXES[suit]
    return [
        _shifted(square, way * distance * east, way * distance * north)
        for distance in distances
        for way in (1, -1)
        if distance >= 1
    ]


def _shifted(square: str, east: int, north: int) -> str:
    file, row = square[0], square[1]
    return FILES[(FILES.index(file) + east) % SIDE] + ROWS[(ROWS.index(row) + north) % SIDE]
