"""This machine's own folders: built bots, and scratch space. All of it can be made again.

A worker holds a shared lock on a bot's folder while it plays, and a folder is removed only under an
exclusive one. The kernel drops a dead worker's locks, so none can be stale.
"""

import fcntl
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from sandbox.folders import remove_tree, walk

UNUSED_SECONDS = 24 * 3600
BLOCK = 4096


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(dir=_folder("scratch")) as folder:
        yield Path(folder)


def size_on_disk(folder: Path) -> int:
    """Every file and folder takes whole blocks. Reckoned, so that all machines agree."""
    sizes = (
        entry.stat().st_size if entry.is_file(follow_symlinks=False) else 0
        for entry in walk(folder)
    )
    return BLOCK * (1 + sum(max(1, ceil(size / BLOCK)) for size in sizes))


@contextmanager
def cached_bot(key: str, make: Callable[[Path], None]) -> Iterator[Path]:
    """A folder that stays until the block ends. If it is not there, `make` fills a new one."""
    folder = folder_of(key)
    with ExitStack() as held:
        while not held.enter_context(_locked(folder, fcntl.LOCK_SH)):
            with scratch_folder() as scratch:
                (draft := scratch / "bot").mkdir()
                make(draft)
                held.enter_context(_locked(draft, fcntl.LOCK_SH))
                try:
                    draft.rename(folder)
                except OSError:
                    # Another worker on this machine may have got there first.
                    if not folder.is_dir():
                        raise
            trim(settings.BOT_CACHE_MB)
        held.callback(_note_use, folder)
        yield folder


def folder_of(key: str) -> Path:
    return _folder("bots") / key


def cached_keys() -> list[str]:
    return [folder.name for folder in _folder("bots").iterdir()]


def remove_bots(keys: Iterable[str]) -> None:
    """All but those that are in play."""
    for key in keys:
        _remove_unless_held(folder_of(key))


def discard(key: str) -> None:
    """Even if it is in play."""
    with suppress(FileNotFoundError):
        _remove(folder_of(key))


def trim(most_mb: float) -> None:
    """Remove the bots that played longest ago until the rest fit, but none that is in play."""
    bots = [(folder, _size_of_bot(folder, inode)) for _, folder, inode in _oldest_first("bots")]
    excess = sum(size for _, size in bots) - most_mb * 2**20
    for folder, size in bots:
        if excess > 0 and _remove_unless_held(folder):
            excess -= size


def tidy() -> None:
    """Remove bots that no longer play here, and what killed processes left behind."""
    for used_at, folder, _ in [*_oldest_first("bots"), *_oldest_first("scratch")]:
        if time.time() - used_at > UNUSED_SECONDS:
            _remove_unless_held(folder)
    trim(settings.BOT_CACHE_MB)


def _folder(name: str) -> Path:
    folder: Path = settings.DATA / "cache" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _oldest_first(name: str) -> list[tuple[float, Path, int]]:
    """Each folder's last use, its path and its inode."""
    found = []
    for folder in _folder(name).iterdir():
        with suppress(FileNotFoundError):
            status = folder.stat()
            found.append((status.st_mtime, folder, status.st_ino))
    return sorted(found)


@lru_cache(maxsize=100_000)
def _size_of_bot(folder: Path, inode: int) -> int:
    """A built bot never changes, so it is walked once."""
    try:
        return size_on_disk(folder)
    except FileNotFoundError:
        return 0


def _remove_unless_held(folder: Path) -> bool:
    """Whether it is gone."""
    with _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB) as ours:
        if ours:
            _remove(folder)
        return ours or not folder.exists()


def _remove(folder: Path) -> None:
    # Moved first, so that nobody can find half of it. That needs no room on the disk.
    remove_tree(folder.rename(_folder("scratch") / os.urandom(8).hex()))


def _note_use(folder: Path) -> None:
    with suppress(FileNotFoundError):
        os.utime(folder, (time.time(), time.time()))


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[bool]:
    """False if the folder is held against us, or is gone by the time that we have its lock."""
    with ExitStack() as stack:
        try:
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, how)
            ours = os.path.samestat(os.fstat(descriptor), folder.stat())
        except (FileNotFoundError, BlockingIOError):
            ours = False
        yield ours
