"""What the card games share about hands."""

from collections.abc import Callable, Iterable, Sequence, Sized


def packing(
    names: Sequence[str],
) -> tuple[Callable[[Iterable[str]], bytearray], Callable[[Iterable[int]], list[str]]]:
    """Two functions: from cards' names to their sorted places in `names`, and back.

    Hands are kept as bytes, which are quick to copy and are what the meld comparator takes.
    """
    numbers = {name: number for number, name in enumerate(names)}

    def packed(cards: Iterable[str]) -> bytearray:
        return bytearray(sorted([numbers[card] for card in cards]))

    def named(cards: Iterable[int]) -> list[str]:
        return [names[card] for card in cards]

    return packed, named


def holder_after(hands: Sequence[Sized], seat: int) -> int:
    """The next seat clockwise that holds anything. There must be one."""
    while True:
        seat = (seat + 1) % len(hands)
        if hands[seat]:
            return seat


def shown(cards: Sequence[str], face_up: bool) -> Sequence[str | None]:
    """Cards for a frame, in which one that is face down is None."""
    return list(cards) if face_up else [None] * len(cards)
