"""Which of a project's files use which, going by the names that they mention.

It errs towards finding a use. Files are joined through names and not in pairs, so the work grows
only with the length of the code.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import PurePosixPath

Names = Callable[[PurePosixPath], Iterable[str]]


class Usage:
    def __init__(self, files: list[PurePosixPath], names: Names, mentions: Names) -> None:
        self._files = files
        self._names = cache(lambda file: frozenset(names(file)))
        self._mentions = cache(lambda file: self._known(mentions(file)))
        self._called = self._index(self._names)

    def used_by(self, file: PurePosixPath) -> set[PurePosixPath]:
        """The file and all that it uses, however indirectly."""
        return _spread([file], self._mentions, dict(self._called))

    def users_of(self, files: Iterable[PurePosixPath]) -> set[PurePosixPath]:
        """The files and all that use any of them, however indirectly."""
        return _spread(files, self._names, self._index(self._mentions))

    def _known(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(name for name in names if name in self._called)

    def _index(self, names: Names) -> dict[str, list[PurePosixPath]]:
        index = defaultdict(list)
        for file in self._files:
            for name in names(file):
                index[name].append(file)
        return index


def _spread(
    start: Iterable[PurePosixPath], names: Names, unvisited: dict[str, list[PurePosixPath]]
) -> set[PurePosixPath]:
    found = set(start)
    waiting = list(found)
    while waiting:
        for name in names(waiting.pop()):
            new = set(unvisited.pop(name, ())) - found
            found |= new
            waiting += new
    return found
