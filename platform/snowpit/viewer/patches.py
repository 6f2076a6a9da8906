"""How one frame differs from the one before. static/viewer/reel.js puts them back together.

[value]                 a new value
[start, count, items]   a list, with `count` items at `start` replaced by `items`
{key: patch}            a list or an object, patched in those places
"""

from collections.abc import Sequence
from typing import Any

Patch = list[Any] | dict[str, "Patch"]


def patch_between(old: Any, new: Any) -> Patch:
    """>>> patch_between({"hand": ["4", "9"], "score": 0}, {"hand": ["4"], "score": 0})
    {'hand': [1, 1, []]}
    """
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: patch_between(old[key], new[key]) for key in new if old[key] != new[key]}
    if isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            return _splice(old, new)
        pairs = enumerate(zip(old, new, strict=True))
        return {str(place): patch_between(was, now) for place, (was, now) in pairs if was != now}
    return [new]


def _splice(old: list[Any], new: list[Any]) -> Patch:
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    return [start, len(old) - start - end, new[start : len(new) - end]]


def _shared(old: Sequence[Any], new: Sequence[Any]) -> int:
    """The length of the beginning that they have in common."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (was, now) in pairs if was != now), min(len(old), len(new)))
