"""The folders that one process may write to: its $TMPDIR, and its copy of the bot's files.

The copy is a real one. Links would be cheaper for a large bot, but programs can tell them from
files: Node and `Path.resolve` follow them back to the original, and `os.walk` passes them by.
"""

import os
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from sandbox.folders import remove_tree, walk

if sys.platform != "win32":
    import fcntl

_PREFIX = "snowpit-scratch-"


class Scratch:
    """One process's folders. Each is locked while in use, so that an abandoned one can be told."""

    def __init__(self, parent: str | None = None) -> None:
        self._parent = parent
        self._cleanup = ExitStack()
        self.path = self._new_folder(_PREFIX)
        """Its $TMPDIR."""

    def copy_of(self, folder: Path, private: Iterable[str] = ()) -> Path:
        """Copy a bot's regular files and folders, less those in `private`, for it to work in."""
        copy = self._new_folder(f"{_PREFIX}bot-")
        runs_nothing = _is_noexec(copy)
        left_out = tuple(f"{path}{os.sep}" for path in private if Path(path).is_relative_to(folder))
        # Plain strings, since pathlib would double the time that many small files take.
        for entry in walk(folder):
            target = f"{copy}{entry.path.removeprefix(str(folder))}"
            status = entry.stat(follow_symlinks=False)
            if f"{entry.path}{os.sep}".startswith(left_out):
                continue
            if stat.S_ISDIR(status.st_mode):
                os.mkdir(target)  # noqa: PTH102
            elif stat.S_ISREG(status.st_mode) and runs_nothing and is_executable(status):
                os.symlink(entry.path, target)  # noqa: PTH211
            elif stat.S_ISREG(status.st_mode):
                _copy_file(entry.path, target, status)
        return copy

    def remove(self) -> None:
        with suppress(OSError):  # what stays is found by `reap_scratch`
            self._cleanup.close()

    def _new_folder(self, prefix: str) -> Path:
        path = Path(tempfile.mkdtemp(prefix=prefix, dir=self._parent)).resolve()
        if (lock := _lock(path)) is not None:
            self._cleanup.callback(os.close, lock)
        self._cleanup.callback(remove_tree, path)
        return path


def is_executable(status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode) and bool(status.st_mode & stat.S_IXUSR)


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


def _copy_file(source: str, target: str, status: os.stat_result) -> None:
    shutil.copyfile(source, target, follow_symlinks=False)
    if is_executable(status):
        os.chmod(target, 0o755)  # noqa: PTH101
    # Python trusts its compiled files only while their sources keep their times.
    os.utime(target, ns=(status.st_mtime_ns, status.st_mtime_ns))


def _is_noexec(folder: Path) -> bool:
    """Whether programs cannot run from there, as hardened hosts arrange for /tmp."""
    return sys.platform == "linux" and bool(os.statvfs(folder).f_flag & os.ST_NOEXEC)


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
