"""Games that repeat an earlier one, move for move, among the same bots in the same seats.

In a small game some come by honest chance, and to drop them would count a common game no more than
a rare one. So a score is the mean of all the games, and only the distinct ones say how sure it is.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256


def fingerprint(digest: str, seated: Iterable[int]) -> str:
    """Of a game with that digest, and with those bots in its seats."""
    return sha256(" ".join([digest, *map(str, seated)]).encode()).hexdigest()[:12]


class Seen:
    """The games so far."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def add(self, fingerprints: Sequence[str]) -> int:
        """Gives how many of these are repeats."""
        before = len(self._seen)
        self._seen.update(fingerprints)
        return len(fingerprints) - (len(self._seen) - before)


def count_repeats(fingerprints: Sequence[str]) -> int:
    return len(fingerprints) - len(set(fingerprints))
