"""Snowman Meltdown, as numbers."""

from collections import Counter
from itertools import product

from arena.encodings.features import one_hot, seats_from, share
from arena.games.snowman_meltdown import View
from arena.games.snowman_meltdown.board import SQUARES, SUITS, TILES
from arena.games.snowman_meltdown.rules import COINS, FULL_SIZE, QUIET_TURNS, SNOWMEN, TURNS_EACH

AIMED = ("blast ", "holdup ")
_SIZES = range(1, FULL_SIZE + 1)
_SNOWMEN = list(product(SQUARES, _SIZES))
_VALUES = sorted({value for _, value in TILES.values()})


def moves(players: int) -> list[str]:
    attacks = product(AIMED, range(1, players), _SIZES)
    return [
        *(f"move {square} {size} {to}" for square, size in _SNOWMEN for to in SQUARES),
        *(f"melt {square} {size}" for square, size in _SNOWMEN),
        *(f"{verb}{target} {size}" for verb, target, size in attacks),
        *("pay", "refuse"),
        *(f"field {square}" for square in ("none", *SQUARES)),
    ]


def observe(view: View) -> list[float]:
    seats, players = seats_from(view), view["players"]
    numbers = [
        *one_hot(view["phase"], ("move", "attack", "answer", "field")),
        *one_hot(view["turn"], seats),
        *one_hot(view["landed"], SQUARES),
        *one_hot(view["held_up"], _SIZES),
        share(view["turns_left"], TURNS_EACH * players),
    ]
    for square in SQUARES:
        suit, value = TILES[view["tiles"][square]]
        numbers += one_hot(suit, SUITS) + one_hot(value, _VALUES)
    for seat in seats:
        standing = Counter(map(tuple, view["snowmen"][seat]))
        numbers += [
            *(standing.get(snowman, 0) / SNOWMEN for snowman in _SNOWMEN),
            *one_hot(view["suits"][seat], SUITS),
            *one_hot(view["fields"][seat], SQUARES),
            share(view["coins"][seat], COINS * players),
            share(view["clocks"][seat], QUIET_TURNS),
        ]
    return numbers
