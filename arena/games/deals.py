"""Checks on chance records, which may come from a file and so may hold anything."""

from collections import Counter
from collections.abc import Iterable, Mapping

from arena.games.game import ImpossibleDeal


def field(record: object, name: str) -> object:
    if not isinstance(record, Mapping) or name not in record:
        raise ImpossibleDeal(f"The chance record has no {name!r}.")
    return record[name]


def cards(value: object, count: int, what: str) -> list[str]:
    if not isinstance(value, list) or len(value) != count or set(map(type, value)) - {str}:
        raise ImpossibleDeal(f"{what} must be a list of {count} cards.")
    return value


def hands(record: object, players: int, size: int) -> list[list[str]]:
    value = field(record, "hands")
    if not isinstance(value, list) or len(value) != players:
        raise ImpossibleDeal(f"The deal must have {players} hands.")
    return [cards(hand, size, f"Seat {seat}'s hand") for seat, hand in enumerate(value)]


def check_drawn_from(deck: Counter[str], piles: Iterable[Iterable[str]]) -> None:
    dealt = Counter(card for pile in piles for card in pile)
    for card, count in dealt.items():
        if count > deck[card]:
            raise ImpossibleDeal(
                f"The deal has {count} of {card!r:.20}, and the deck has {deck[card]}."
            )
