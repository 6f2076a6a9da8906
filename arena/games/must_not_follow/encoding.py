"""Must Not Follow, as numbers."""

from itertools import product

from arena.encodings.features import one_hot, seats_from, share, tally
from arena.games.must_not_follow import View
from arena.games.must_not_follow.cards import CARDS, DECK, PLAY_MOVES, TYPE_NAMES, WILDS
from arena.melds.shedding import HIGHEST, LOWEST

_OWN_WILDS = dict.fromkeys(WILDS, 2)


def moves(players: int) -> list[str]:
    picks = (["BW"] * black + ["RW"] * red for black, red in product(range(3), repeat=2))
    return [
        *("pass", *PLAY_MOVES, "keep", "trade", "end", "continue"),
        *(f"add {' '.join(pick) or 'none'}" for pick in picks),
        *(f"discard {card}" for card in ("none", *CARDS)),
    ]


def observe(view: View) -> list[float]:
    seats, trick = seats_from(view), view["trick"]
    cards = {**DECK, **dict.fromkeys(WILDS, 2 * view["players"])}
    used = {played["meld"] for played in trick}
    numbers = [
        *one_hot(view["phase"], ("declare", "add", "play", "close", "discard")),
        *tally(view["hand"], cards),
        *tally(view["gone"], cards),
        *(float(name in used) for name in TYPE_NAMES),
        *one_hot(trick[-1]["seat"] if trick else None, seats),
        *one_hot(view["floor"], range(LOWEST, HIGHEST + 1)),
        share(view["passes"], view["players"]),
        share(view["round"], 10),
    ]
    for seat in seats:
        numbers += [
            share(view["hand_sizes"][seat], 25),
            share(view["scores"][seat], 20),
            float(seat in view["traders"]),
            float(seat in view["out"]),
            *tally(view["wilds"][seat], _OWN_WILDS),
            *tally(view["known"][seat], cards),
        ]
    return numbers
