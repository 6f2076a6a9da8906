"""A hash for each run of tokens, which is the same however its names are spelt."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from arena.similarity.tokens import Token, tokens_of

RUN = 10
SECONDS_A_PROGRAM = 5.0
"""Some texts take a lexer far longer than their length would suggest."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_MOSTLY_GIVEN = 0.8

Hashes = NDArray[np.uint64]


class TooSlow(Exception):
    pass


@dataclass(frozen=True)
class Runs:
    """One file's, in order."""

    hashes: Hashes
    lines: NDArray[np.int64]
    """By token."""

    def own(self, given: Hashes) -> NDArray[np.bool_]:
        """Which runs are neither in the sorted `given`, nor nearly all made of such runs."""
        if not len(self.hashes) or not len(given):
            return np.ones(len(self.hashes), bool)
        is_given = given[np.searchsorted(given, self.hashes) % len(given)] == self.hashes
        covered = np.convolve(is_given, np.ones(RUN)) > 0
        own: NDArray[np.bool_] = np.convolve(covered, np.ones(RUN), "valid") < _MOSTLY_GIVEN * RUN
        return own


def runs_of(path: str, source: str) -> Runs:
    tokens = list(tokens_of(path, source))
    kinds = np.array(
        [0 if each.is_a_name else crc32(each.text.encode()) for each in tokens], np.uint64
    )
    back, count = _distances_back(tokens), max(0, len(tokens) - RUN + 1)
    hashes = np.zeros(count, np.uint64)
    for place in range(RUN):
        # A name counts as seen before only if that was within this run.
        within = np.where(back[place:] <= place, back[place:], np.uint64(0))[:count]
        hashes = (hashes + kinds[place : place + count] + within + np.uint64(1)) * _MULTIPLIER
    return Runs(hashes, np.array([token.line for token in tokens], np.int64))


@contextmanager
def within_time() -> Iterator[None]:
    def give_up(number: int, frame: object) -> None:
        raise TooSlow

    previous = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_A_PROGRAM)
    try:
        with suppress(TooSlow):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _distances_back(tokens: list[Token]) -> Hashes:
    """To the last use of the same name, or 0."""
    last: dict[str, int] = {}
    distances = np.zeros(len(tokens), np.uint64)
    for place, token in enumerate(tokens):
        if token.is_a_name:
            distances[place] = place - last.get(token.text, place)
            last[token.text] = place
    return distances
