"""Making chance records, and checking them: one from a file may hold anything."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

from arena.games.game import ImpossibleDeal, Shuffler


def deal(
    deck: Iterable[str], players: int, size: int, rng: Shuffler
) -> tuple[list[list[str]], list[str]]:
    """A hand of `size` for each player, and the rest of the shuffled deck."""
    shuffled = list(deck)
    rng.shuffle(shuffled)
    dealt = [shuffled[seat * size : (seat + 1) * size] for seat in range(players)]
    return dealt, shuffled[players * size :]


def field(record: object, name: str) -> object:
    if not isinstance(record, Mapping) or name not in record:
        raise ImpossibleDeal(f"The chance record has no {name!r}.")
    return record[name]


def cards(value: object, count: int, what: str) -> list[str]:
    if not isinstance(value, list) or len(value) != count or set(map(type, value)) - {str}:
        raise ImpossibleDeal(f"{what} must be a list of {count} cards.")
    return value


def pile(record: object, name: str, count: int, what: str) -> list[str]:
    return cards(field(record, name), count, what)


def hands(record: object, players: int, size: int) -> list[list[str]]:
    value = field(record, "hands")
    if not isinstance(value, list) or len(value) != players:
        raise ImpossibleDeal(f"The deal must have {players} hands.")
    return [cards(hand, size, f"Seat {seat}'s hand") for seat, hand in enumerate(value)]


def check_drawn_from(
    deck: Counter[str], piles: Iterable[Iterable[str]], source: str = "the deck"
) -> None:
    dealt = Counter(chain.from_iterable(piles))
    for card, count in dealt.items():
        if count > deck[card]:
            raise ImpossibleDeal(
                f"The deal has {count} of {card!r:.20}, and {source} has {deck[card]}."
            )
