"""Works out which paths a program is granted.

Landlock can only grant, and a grant covers all that lies beneath it. To keep one folder out of a
granted tree, we grant its siblings, and those of each folder above it, in place of the tree.
"""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from sandbox.interface import Program
from sandbox.warden.messages import Access

_SYSTEM = tuple(
    map(
        Path,
        (
            "/lib",
            "/lib64",
            "/usr/lib",
            "/usr/lib64",
            "/etc/ld.so.cache",
            "/dev/urandom",
            "/dev/random",
        ),
    )
)

Grant = tuple[str, Access]


def grants(program: Program, private: tuple[Path, ...], building: bool) -> list[Grant]:
    own = _around(program.folder.resolve(), Access.WRITE if building else Access.READ, private, ())
    library = [(str(program.library), Access.READ)] if program.library else []
    runtime = _runtime(program.runtime, private, program.hidden)
    return [*own, *library, *runtime, (os.devnull, Access.WRITE)]


@lru_cache(maxsize=64)
def _runtime(
    runtime: tuple[Path, ...], private: tuple[Path, ...], hidden: tuple[Path, ...]
) -> list[Grant]:
    hidden = tuple(path.resolve() for path in hidden if path.exists())
    trees = dict.fromkeys(path.resolve() for path in (*_SYSTEM, *runtime))
    return [grant for tree in trees for grant in _around(tree, Access.READ, private, hidden)]


def _around(
    tree: Path, access: Access, private: tuple[Path, ...], hidden: tuple[Path, ...]
) -> Iterator[Grant]:
    private = tuple(path for path in private if path.is_relative_to(tree))
    hidden = tuple(path for path in hidden if path.is_relative_to(tree))
    if not private and not hidden:
        yield str(tree), access
    elif tree not in (*private, *hidden):
        # Python must list a folder to import from it. That shows hidden names, but no private one.
        if not private:
            yield str(tree), Access.LIST
        for child in tree.iterdir():
            if not child.is_symlink():
                yield from _around(child, access, private, hidden)
