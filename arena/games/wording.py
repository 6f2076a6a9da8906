"""Turns of phrase that every game's text shares."""

from collections.abc import Iterable


def spread(cards: Iterable[str | None]) -> str:
    """Cards side by side, with a question mark for each that is face down."""
    return " ".join(card or "?" for card in cards)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"
