"""Ranks pairs of programs by how much of the smaller one's own code the other has too."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import msgspec
import numpy as np
from numpy.typing import NDArray

from arena.similarity.fingerprints import RUN, Hashes, Runs, runs_of, within_time

MOST_PAIRS = 200
MOST_PASSAGES = 30
LEAST_SIMILARITY = 0.1
_FEWEST_RUNS = 40
"""A program counts as having at least so many, since two short ones agree by chance."""
_RUNS_AT_A_TIME = 2048


class Program(msgspec.Struct):
    id: int
    files: dict[str, str]
    authors: list[int]
    """Two programs that share an author are not compared."""
    is_cut_short: bool = False


class Job(msgspec.Struct):
    programs: list[Program]
    given: list[tuple[str, str]]
    """The name and text of each file that everyone may use."""


class Passage(msgspec.Struct):
    files: tuple[str, str]
    first_lines: tuple[int, int]
    last_lines: tuple[int, int]


class Pair(msgspec.Struct):
    ids: tuple[int, int]
    similarity: float
    passages: list[Passage]
    """The longest first."""


class Ranking(msgspec.Struct):
    pairs: list[Pair]
    """The closest first, and only the closest for any two sets of authors."""
    compared: int
    read_in_part: list[int]


@dataclass
class _Read:
    program: Program
    files: dict[str, Runs] = field(default_factory=dict)
    own: dict[str, NDArray[np.bool_]] = field(default_factory=dict)

    def hashes(self) -> Hashes:
        return _distinct([self.files[name].hashes[own] for name, own in self.own.items()])


def rank(job: Job) -> Ranking:
    texts = {text for _, text in job.given}
    given = _distinct([runs.hashes for runs in _given(job.given)])
    read = [_read(program, texts, given) for program in job.programs]
    similarities = _similarities([each.hashes() for each in read])
    pairs = [
        Pair((a.program.id, b.program.id), round(similarity, 3), _passages(a, b))
        for a, b, similarity in islice(_closest(read, similarities), MOST_PAIRS)
    ]
    in_part = [
        each.program.id
        for each in read
        if each.program.is_cut_short
        or len(each.own) < sum(text not in texts for text in each.program.files.values())
    ]
    return Ranking(pairs, len(read), in_part)


def _given(files: list[tuple[str, str]]) -> Iterator[Runs]:
    for name, text in dict.fromkeys(files):
        found = []
        with within_time():
            found.append(runs_of(name, text))
        yield from found


def _read(program: Program, given_texts: set[str], given: Hashes) -> _Read:
    read = _Read(program)
    with within_time():
        for name, text in program.files.items():
            if text not in given_texts:
                read.files[name] = runs = runs_of(name, text)
                read.own[name] = runs.own(given)
    return read


def _distinct(hashes: list[Hashes]) -> Hashes:
    return np.unique(np.concatenate([np.zeros(0, np.uint64), *hashes]))


def _similarities(programs: list[Hashes]) -> NDArray[np.float32]:
    """A run that many programs have is an idiom, and weighs less."""
    holders = np.repeat(np.arange(len(programs)), [len(hashes) for hashes in programs])
    every = np.concatenate([np.zeros(0, np.uint64), *programs])
    _, runs, counts = np.unique(every, return_inverse=True, return_counts=True)
    weights = 1 / (1 + np.log(np.maximum(counts, 2) / 2))
    sizes = np.bincount(holders, weights[runs], len(programs))
    # Only the runs that two programs have get a column.
    columns, is_shared = np.cumsum(counts > 1)[runs] - 1, counts[runs] > 1
    order = np.flatnonzero(is_shared)[np.argsort(columns[is_shared])]
    shared = np.zeros((len(programs), len(programs)), np.float32)
    edges = np.arange(0, columns.max(initial=0) + 1, _RUNS_AT_A_TIME)
    for some in np.split(order, np.searchsorted(columns[order], edges[1:])):
        block = np.zeros((len(programs), _RUNS_AT_A_TIME), np.float32)
        block[holders[some], columns[some] % _RUNS_AT_A_TIME] = np.sqrt(weights[runs[some]])
        shared += block @ block.T
    smaller = np.maximum(np.minimum.outer(sizes, sizes), _FEWEST_RUNS)
    return np.triu(np.minimum(shared / smaller, 1), 1).astype(np.float32)


def _closest(
    read: list[_Read], similarities: NDArray[np.float32]
) -> Iterator[tuple[_Read, _Read, float]]:
    firsts, seconds = np.nonzero(similarities >= LEAST_SIMILARITY)
    seen = set()
    for at in np.argsort(-similarities[firsts, seconds], kind="stable"):
        one, other = read[firsts[at]], read[seconds[at]]
        ours, theirs = frozenset(one.program.authors), frozenset(other.program.authors)
        if not ours & theirs and (both := frozenset((ours, theirs))) not in seen:
            seen.add(both)
            yield one, other, float(similarities[firsts[at], seconds[at]])


def _passages(one: _Read, other: _Read) -> list[Passage]:
    """A run is matched to the place in the other that goes on from the last match, if any does."""
    places = defaultdict(list)
    for name, own in other.own.items():
        for at in np.flatnonzero(own).tolist():
            places[int(other.files[name].hashes[at])].append((name, at))
    found: list[tuple[str, str, list[int]]] = []
    for name, own in one.own.items():
        for at in np.flatnonzero(own).tolist():
            if choices := places.get(int(one.files[name].hashes[at]), [])[:20]:
                _extend(found, name, at, choices)
    found.sort(key=lambda each: each[2][0] - each[2][1])
    long_enough = [each for each in found if each[2][1] - each[2][0] >= RUN // 2] or found
    return [_passage(one, other, *each) for each in long_enough[:MOST_PASSAGES]]


def _extend(
    found: list[tuple[str, str, list[int]]], name: str, at: int, choices: list[tuple[str, int]]
) -> None:
    """A stretch is its first and last run in one file, and then in the other."""
    for ours, theirs, stretch in found[-3:]:
        onward = [to for file, to in choices if file == theirs and 0 < to - stretch[3] <= 3 * RUN]
        if ours == name and at - stretch[1] <= 3 * RUN and onward:
            stretch[1], stretch[3] = at, onward[0]
            return
    file, to = choices[0]
    found.append((name, file, [at, at, to, to]))


def _passage(one: _Read, other: _Read, ours: str, theirs: str, stretch: list[int]) -> Passage:
    a, b = one.files[ours].lines, other.files[theirs].lines
    first = int(a[stretch[0]]), int(b[stretch[2]])
    return Passage(
        (ours, theirs), first, (int(a[stretch[1] + RUN - 1]), int(b[stretch[3] + RUN - 1]))
    )
