"""Avalanche, as numbers."""

from itertools import chain

from arena.encodings.features import one_hot, seats_from, share, tally
from arena.games.avalanche import View
from arena.games.avalanche.cards import DECK, SETS

_CARDS = sum(DECK.values())


def moves(players: int) -> list[str]:
    return ["draw", *SETS]


def observe(view: View) -> list[float]:
    seats, last = seats_from(view), view["last"]
    to_answer = last["cards"] if last else []
    return [
        *tally(view["hand"], DECK),
        *one_hot(to_answer[0] if to_answer else None, DECK),
        *one_hot(len(to_answer), range(9)),
        *one_hot(last and last["seat"], seats),
        *tally(view["table"], DECK),
        *tally(chain(view["neutral"], *view["collected"]), DECK),
        view["pile"] / _CARDS,
        *(share(view["hand_sizes"][seat], 30) for seat in seats),
        *(len(view["collected"][seat]) / _CARDS for seat in seats),
    ]
