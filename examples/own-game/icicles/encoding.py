"""Icicles, as numbers."""

from arena.games import Json

from . import DECK, PRIZES


def moves(players: int) -> list[str]:
    return [f"play {card}" for card in DECK]


def observe(view: Json) -> list[float]:
    seat, scores = view["seat"], view["scores"]
    return [
        *(float(card in view["hand"]) for card in DECK),
        *(float(card in view["shown"]) for card in DECK),
        *(score / sum(PRIZES) for score in scores[seat:] + scores[:seat]),
    ]
