"""Writing a file that appears whole or not at all, however the writer ends."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    """A private file that takes the place of `path` when the block ends well.

    Where the system allows, it has no name until then, so that even SIGKILL leaves nothing.
    Elsewhere it is a hidden draft, which the next writer clears away if this one cannot.
    """
    draft = path.with_name(f".{path.name}.draft")
    draft.unlink(missing_ok=True)
    try:
        nameless = _open_nameless(path.parent)
        descriptor = nameless or os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                _give_name(nameless, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):  # not every file system has them
            return os.open(folder, os.O_WRONLY | os.O_TMPFILE, 0o600)
    return None


def _give_name(descriptor: int, path: Path) -> None:
    # Without a folder's descriptor, Python would link the symbolic link and not its file.
    folder = os.open(_OPEN_FILES, os.O_RDONLY)
    try:
        os.link(str(descriptor), path, src_dir_fd=folder)
    finally:
        os.close(folder)
