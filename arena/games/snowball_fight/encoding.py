"""Snowball Fight, as numbers."""

from arena.encodings.features import seats_from, share, tally
from arena.games.snowball_fight import View
from arena.games.snowball_fight.cards import CARDS, FULL_DECK
from arena.games.snowball_fight.rules import HITS_TO_GO_OUT

AIMED = ("single ", "double ", "splat ")
_FULL_HAND = dict.fromkeys(CARDS, 3)


def moves(players: int) -> list[str]:
    throws = [f"{verb}{target}" for verb in AIMED for target in range(1, players)]
    return [*throws, "wall", "fort", "pile", *(f"discard {card}" for card in CARDS)]


def observe(view: View) -> list[float]:
    numbers = [
        *tally(view["hand"], _FULL_HAND),
        *(view["discards"][card] / copies for card, copies in FULL_DECK.items()),
        view["draw_pile"] / FULL_DECK.total(),
    ]
    for seat in seats_from(view):
        front = view["fronts"][seat]
        numbers += [
            share(front["hits"], HITS_TO_GO_OUT),
            front["walls"] / FULL_DECK["wall"],
            front["forts"] / FULL_DECK["fort"],
            float(front["damaged"]),
            float(front["pile"]),
            float(seat in view["out"]),
            share(view["thrown"][seat][view["seat"]], 20),
            share(view["thrown"][view["seat"]][seat], 20),
        ]
    return numbers
