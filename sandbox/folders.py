"""Folders that untrusted code has written to: no link in them is ever followed."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

_DEEPEST = 200  # much deeper would overflow the stack in shutil, for whoever takes the folder next
_PROGRAM_HEADERS = (b"\x7fELF", b"#!")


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
