"""Everything random in a match, derived from its seed.

Seeds are published after play so that anyone can check the deals. That makes this derivation a
contract, and is why it does not use the `random` module, whose shuffle may change.
docs/protocol.md states it in words.
"""

import secrets
import struct
from hashlib import sha256, shake_256
from typing import Any


def new_seed() -> str:
    return secrets.token_hex(16)


def seed_hash(seed: str) -> str:
    """What may be published before play."""
    return sha256(seed.encode()).hexdigest()


class Stream:
    """The random numbers for one purpose, which nothing else can use up or shift."""

    def __init__(self, seed: str, *purpose: str | int) -> None:
        self._source = shake_256("/".join([seed, *map(str, purpose)]).encode())
        self._used = 0

    def _words(self, count: int) -> tuple[int, ...]:
        start, self._used = self._used, self._used + 8 * count
        return struct.unpack_from(f">{count}Q", self._source.digest(self._used), start)

    def randrange(self, stop: int) -> int:
        return self._words(1)[0] % stop

    def shuffle(self, items: list[Any]) -> None:
        """Give each item a number in turn, and sort by those."""
        keys = self._words(len(items))
        items[:] = [items[i] for i in sorted(range(len(items)), key=keys.__getitem__)]


def chance_stream(seed: str, deal: int, record: int) -> Stream:
    return Stream(seed, "chance", deal, record)


def opening_stream(seed: str, deal: int, step: int) -> Stream:
    return Stream(seed, "opening", deal, step)


def seating(seed: str, deal: int, rotation: int, players: int) -> list[int]:
    """Which entrant sits in each seat."""
    order = list(range(players))
    Stream(seed, "seating", deal).shuffle(order)
    return order[rotation:] + order[:rotation]


def bot_seed(seed: str, deal: int, rotation: int, seat: int) -> int:
    return Stream(seed, "bot", deal, rotation, seat).randrange(2**31)
