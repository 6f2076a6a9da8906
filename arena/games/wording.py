"""Turns of phrase that every game's text shares."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any


def spread(cards: Iterable[str | None]) -> str:
    """Cards side by side, with a question mark for each that is face down."""
    return " ".join(card or "?" for card in cards)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def by_name(names: Sequence[str], values: Sequence[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))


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
