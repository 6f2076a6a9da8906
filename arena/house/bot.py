"""What a house bot is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

Policy = Callable[[Any, Sequence[str], Random], str]
"""From a view, the legal moves and the bot's own generator, to a move."""


@dataclass(frozen=True)
class HouseBot:
    name: str
    version: int
    """Rises whenever its play changes, since a rating belongs to one way of playing."""
    policy: Policy
    needs_view: bool = True

    @property
    def digest(self) -> str:
        return f"{self.name}@{self.version}"
