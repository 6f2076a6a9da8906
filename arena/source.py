"""A bot's files, once intake has accepted them."""

from dataclasses import dataclass
from pathlib import Path


class Rejected(Exception):
    """The bot cannot play. The message tells its author why, and what to do."""


@dataclass(frozen=True)
class Source:
    folder: Path
    language: str
    entry: str
    """The entry point, relative to `folder`, with forward slashes."""
