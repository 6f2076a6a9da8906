"""Turns of phrase that every game's text shares."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any


def spread(cards: Iterable[str | None]) -> str:
    """Cards side by side, with a question mark for each that is face down."""
    return " ".join(card or "?" for card in cards)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def sizes_of(table_sizes: range) -> str:
    fewest, most = table_sizes[0], table_sizes[-1]
    return str(most) if fewest == most else f"{fewest} to {most}"


def listed(items: Iterable[str]) -> str:
    """>>> listed(["Ann", "Bo", "Cy"])
    'Ann, Bo and Cy'
    """
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def by_name(
    names: Sequence[str], values: Sequence[object], seats: Iterable[int] | None = None
) -> str:
    """The value comes first, since a name may end in a number.

    >>> by_name(["bot 1", "bot 2"], [5, 7])
    '5 for bot 1 and 7 for bot 2'
    """
    shown = range(len(names)) if seats is None else seats
    return listed(f"{values[seat]} for {names[seat]}" for seat in shown)


def unbroken_ties(
    names: Sequence[str], scores: Sequence[int], seats: Sequence[int] | None = None
) -> list[str]:
    """A sentence for each tie among `seats`, in a game that breaks none."""
    return [
        f"No rule breaks the tie on {scores[tied[0]]} between {listed(names[s] for s in tied)}."
        for tied in _ties(scores, seats)
    ]


def tie_breaks(
    names: Sequence[str],
    scores: Sequence[int],
    rule: str,
    figures: Sequence[int],
    seats: Sequence[int] | None = None,
) -> list[str]:
    """How each tie among `seats` fares by a `rule`, such as "the most coins", and its `figures`."""
    sentences = []
    for tied in _ties(scores, seats):
        compared = by_name(names, figures, tied)
        sentences.append(f"The tie on {scores[tied[0]]} goes to {rule}: {compared}.")
        for level in _ties(figures, tied):
            sentences.append(f"That leaves {listed(names[seat] for seat in level)} level.")
    return sentences


def _ties(scores: Sequence[int], seats: Sequence[int] | None) -> list[list[int]]:
    among = range(len(scores)) if seats is None else seats
    levels = sorted({scores[seat] for seat in among}, reverse=True)
    groups = [[seat for seat in among if scores[seat] == level] for level in levels]
    return [group for group in groups if len(group) > 1]


def going_out(names: Sequence[str], out: Sequence[int]) -> list[str]:
    """The order of those who are out, where it decides their places."""
    if len(out) < 2:
        return [f"{names[seat]} went out." for seat in out]
    return [f"Later out is better: first went {', then '.join(names[seat] for seat in out)}."]


def outline(frame: Mapping[str, Any]) -> str:
    """Any frame as text, for a game that does not draw its own."""
    return "\n".join(f"{name}: {_plain(value)}" for name, value in frame.items())


def plain_event(event: Mapping[str, Any], names: Sequence[str]) -> str:
    """Any event as text, for a game that does not word its own."""
    seat = event.get("seat", event.get("only"))
    who = "" if seat is None else f"{names[seat]}: "
    details = {key: value for key, value in event.items() if key not in ("type", "seat", "only")}
    return f"{who}{event['type']} ({_plain(details)})." if details else f"{who}{event['type']}."


def _plain(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_plain(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(_plain, value))}]"
    return "-" if value is None else str(value)
