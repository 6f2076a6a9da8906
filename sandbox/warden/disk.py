"""Looks after the files that a program has written."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sandbox import procfs
from sandbox.folders import walk

# Empty files use up inodes, and our time.
_LIGHTEST = 16 << 10
_MAPPED_AND_DELETED = re.compile(rb"(?m)^(?:\S+ ){4}(\d+) ++(.*) \(deleted\)$")


def named(folders: Iterable[Path]) -> int:
    """The bytes in these folders, which no program may have written to yet."""
    return sum(max(size, _LIGHTEST) for size in _sizes(list(folders), [], 0))


def weigh(folders: Iterable[Path], processes: Iterable[str], enough: int) -> int:
    """Bytes held in `folders`, by name or by `processes` in /proc. Stops once past `enough`."""
    total = 0
    try:
        for size in _sizes(list(folders), processes, enough):
            total += max(size, _LIGHTEST)
            if total > enough:
                break
    except OSError:  # a folder made unreadable or too deep to name could hold anything
        return enough + 1
    return total


def free(folder: Path) -> tuple[int, int]:
    """The bytes and the inodes that are free on this folder's disk."""
    status = os.statvfs(folder)
    return status.f_bfree * status.f_frsize, status.f_ffree


def lost(before: tuple[int, int], after: tuple[int, int]) -> int:
    """The most that can have been written between two readings of `free`, by anybody."""
    return max(0, before[0] - after[0]) + max(0, before[1] - after[1]) * _LIGHTEST


def make_readable(process: str, descriptor: int, folders: Iterable[Path]) -> None:
    """Do the part of `fchmod` that C++ needs: it copies to a file that starts out unreadable."""
    with suppress(OSError):
        # Held by us, so that the program cannot swap it for another after we have looked.
        held = os.open(f"{process}/fd/{descriptor & 0xFFFFFFFF}", os.O_PATH)
        try:
            file = Path(f"/proc/self/fd/{held}")
            mode = file.stat().st_mode
            if mode == stat.S_IFREG | 0o200 and any(map(file.readlink().is_relative_to, folders)):
                file.chmod(0o644)
        finally:
            os.close(held)


def _sizes(folders: list[Path], processes: Iterable[str], unknown: int) -> Iterator[int]:
    seen = set()
    for folder in folders:
        for entry in walk(folder):
            with suppress(FileNotFoundError, NotADirectoryError):
                status = entry.stat(follow_symlinks=False)
                seen.add(status.st_ino)
                yield status.st_size
    inside = tuple(os.fsencode(folder) + b"/" for folder in folders)
    for process in processes:
        for inode, size in _deleted(process, inside, unknown):
            if inode not in seen:
                seen.add(inode)
                yield size


def _deleted(process: str, inside: tuple[bytes, ...], unknown: int) -> Iterator[tuple[int, int]]:
    """Deleted files that still take up room, because they are open or mapped."""
    mapped = _mapped(process, inside)
    # /proc shuts us out of a process that is on its way out.
    with suppress(FileNotFoundError, ProcessLookupError, PermissionError):
        for link in Path(process, "fd").iterdir():
            with suppress(FileNotFoundError):
                status = link.stat()
                if status.st_nlink == 0 and os.fsencode(link.readlink()).startswith(inside):
                    yield status.st_ino, status.st_size
        # Linux will not tell us the size of one that is only mapped.
        if mapped:
            yield from ((inode, unknown) for inode in mapped & _mapped(process, inside))


def _mapped(process: str, inside: tuple[bytes, ...]) -> set[int]:
    maps = procfs.read(f"{process}/maps")
    found = _MAPPED_AND_DELETED.findall(maps) if b"(deleted)" in maps else []
    return {int(inode) for inode, path in found if path.startswith(inside)}
