"""Melding Snow, as numbers."""

from itertools import chain

from arena.encodings.features import one_hot, seats_from, share, tally
from arena.games.melding_snow import View
from arena.games.melding_snow.cards import PLAY_MOVES, deck, points
from arena.games.melding_snow.rules import HAND_SIZE, HANDS

_PILES = ("8", "4", "jokers")
_MOST_POINTS = 26
"""In one hand: every card that scores, and both jokers."""


def moves(players: int) -> list[str]:
    gifts = [f"gift {pile}" for pile in _PILES]
    return ["pass", *PLAY_MOVES, *gifts, *(f"write {space + 1}" for space in range(HANDS))]


def observe(view: View) -> list[float]:
    seats, cards, last = seats_from(view), deck(view["players"]), view["last"]
    numbers = [
        *one_hot(view["phase"], ("play", "gift", "write")),
        *tally(view["hand"], cards),
        *tally(last["cards"] if last else [], cards),
        *one_hot(last and last["seat"], seats),
        *tally(view["trick"], cards),
        *tally(chain(*view["taken"]), cards),
        share(view["passes"], view["players"]),
        len(view["hand_scores"]) / HANDS,
    ]
    for seat in seats:
        to_write = view["hand_scores"][-1][seat] if view["phase"] == "write" else 0
        numbers += [
            view["hand_sizes"][seat] / HAND_SIZE,
            share(points(view["taken"][seat]), _MOST_POINTS),
            share(to_write, _MOST_POINTS),
            *(float(view["gifts"][pile] == seat) for pile in _PILES),
            *(float(space is None) for space in view["columns"][seat]),
            *(share(space or 0, _MOST_POINTS) for space in view["columns"][seat]),
        ]
    return numbers
