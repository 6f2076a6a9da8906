"""The pieces that observations are made of."""

from collections import Counter
from collections.abc import Iterable, Mapping

from arena.games import Json


def seats_from(view: Json) -> list[int]:
    """Round the table, starting with the viewer."""
    return [(view["seat"] + step) % view["players"] for step in range(view["players"])]


def one_hot(value: object, among: Iterable[object]) -> list[float]:
    return [float(value == each) for each in among]


def share(amount: float, most: float) -> float:
    return min(1.0, amount / most)


def tally(cards: Iterable[str], deck: Mapping[str, int]) -> list[float]:
    """For each kind of card in the deck, the share of its copies that are among these."""
    counts = Counter(cards)
    return [counts.get(card, 0) / copies for card, copies in deck.items()]
