"""Observations for a game that lists its moves, and has no encoding.py."""

from collections.abc import Iterator, Mapping
from zlib import crc32

from arena.games import Json

FEATURES = 2048


def hashed(view: Json) -> list[float]:
    """Each value in the view, with the way to it, turns on a feature. Some will share one."""
    numbers = [0.0] * FEATURES
    # An OpenGame's steps would drown its position, which says all that matters.
    for fact in _facts("", {name: part for name, part in view.items() if name != "steps"}):
        numbers[crc32(fact.encode()) % FEATURES] = 1.0
    return numbers


def tensor(view: Json, size: int) -> list[float]:
    """OpenSpiel's own, which its views give without the zeros."""
    numbers = [0.0] * size
    for place, value in view["tensor"]:
        numbers[place] = value
    return numbers


def _facts(path: str, value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        for name, part in value.items():
            yield from _facts(f"{path}/{name}", part)
    elif isinstance(value, list | tuple):
        for place, part in enumerate(value):
            yield from _facts(f"{path}/{place}", part)
    elif isinstance(value, str) and len(value) > 2:
        # A row of a board or a line of text, which would seldom recur whole.
        yield f"{path}={value}"
        yield from (f"{path}/{place}={letter}" for place, letter in enumerate(value))
    else:
        yield f"{path}={value}"
