"""Folders that untrusted code has written to: no link in them is ever followed."""

import errno
import os
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_PREFIX = "snowpit-scratch-"
_DEEPEST = 200  # much deeper would overflow the stack in shutil, for whoever takes the folder next
_PROGRAM_HEADERS = (b"\x7fELF", b"#!")


class Scratch:
    """A program's $TMPDIR. It is locked while in use, so that an abandoned one can be told."""

    def __init__(self, parent: str | None = None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)).resolve()
        self._lock = _lock(self.path)

    def remove(self) -> None:
        with suppress(OSError):  # what stays is found by `reap_scratch`
            remove_tree(self.path)
        if self._lock is not None:
            os.close(self._lock)


def reap_scratch() -> None:
    """Remove the scratch folders of processes that were killed before they could."""
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            status = path.lstat()
            # A new folder may be a moment away from its lock.
            settled = time.time() - status.st_ctime > 1
            if settled and stat.S_ISDIR(status.st_mode) and (lock := _lock(path)) is not None:
                try:
                    if status.st_uid == os.getuid():
                        remove_tree(path)
                finally:
                    os.close(lock)


def walk(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Everything under `folder`, each folder before its contents. OSError if it goes too deep."""
    waiting = [(str(folder), 0)]
    while waiting:
        path, depth = waiting.pop()
        if depth > _DEEPEST:
            raise OSError(errno.ELOOP, f"Folders are nested more than {_DEEPEST} deep")
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(path) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    waiting.append((entry.path, depth + 1))
                yield entry


def tidy(folder: Path) -> None:
    """Leave only regular files and folders, with plain modes. Nothing may be running in it."""
    for entry in walk(folder):
        path = Path(entry.path)
        status = path.lstat()
        if stat.S_ISDIR(status.st_mode):
            path.chmod(0o755)
        elif stat.S_ISREG(status.st_mode):
            path.chmod(0o644)
            # A confined linker is not allowed to set the execute bit itself.
            with path.open("rb") as file:
                if status.st_mode & 0o100 or file.read(4).startswith(_PROGRAM_HEADERS):
                    path.chmod(0o755)
        else:
            path.unlink()


def remove_tree(folder: Path) -> None:
    """Unlike shutil.rmtree, copes with any depth and with folders made unreadable."""
    names = (folder / f".{os.urandom(8).hex()}{number}" for number in count())
    folder.chmod(0o700)
    waiting = [folder]
    while waiting:
        current = waiting.pop()
        for path in list(current.iterdir()):
            if stat.S_ISDIR(path.lstat().st_mode):
                path.chmod(0o700)
                waiting.append(path.rename(next(names)))  # to the top, where paths are short
            else:
                path.unlink()
        if current != folder:
            current.rmdir()
    folder.rmdir()


def _lock(folder: Path) -> int | None:
    if sys.platform == "win32":
        return None
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        return None
    return descriptor
