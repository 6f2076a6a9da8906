"""Folders that are made once, and shared by all of this user's processes.

Cleaners and people delete from caches, so each folder has a list of its files, and is held to it.
"""

import hashlib
import json
import os
import shutil
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sandbox import SandboxError
from sandbox.folders import walk

_KEEP_SECONDS = 7 * 24 * 3600
_LIST = ".files"

_lent: dict[Path, tuple[float, int]] = {}
"""When this process last gave out each folder, and when that had been made."""


def cached(kind: str, key: object, fill: Callable[[Path], None]) -> Path:
    """The folder for `key`. It appears whole or not at all, however many processes ask at once."""
    root = _root()
    folder = root / f"{kind}-{hashlib.sha256(repr(key).encode()).hexdigest()[:20]}"
    if not lend(folder):
        _prune(root)
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=root))
        try:
            fill(draft)
            _write_list(draft)
            if not _is_whole(folder):
                _discard(folder)
            draft.rename(folder)
        except OSError as error:
            if not folder.is_dir():
                raise SandboxError(f"Cannot prepare Python for bots in {root}: {error}.") from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        if not lend(folder):
            raise SandboxError(f"Files vanish from {root} as they are written.")
    return folder


def lend(folder: Path) -> bool:
    """Keep a folder from being pruned. False if any of it has gone."""
    with suppress(FileNotFoundError):
        if _is_whole(folder):
            os.utime(folder)
            _lent[folder] = time.monotonic(), (folder / _LIST).stat().st_mtime_ns
            return True
    return False


def check_lent(since: float) -> None:
    """Raises SandboxError if a folder given out since then has not stayed as it was."""
    for folder, (when, made) in list(_lent.items()):
        if when < since:
            continue
        if not _is_whole(folder, to_the_byte=True):
            _discard(folder)
        with suppress(FileNotFoundError):
            if (folder / _LIST).stat().st_mtime_ns == made:
                continue
        raise SandboxError(f"Our own files in {folder} were damaged, and will be made again.")


def _write_list(folder: Path) -> None:
    files = (Path(entry.path) for entry in walk(folder) if not entry.is_dir(follow_symlinks=False))
    listed = {str(file.relative_to(folder)): _marks(file, to_the_byte=True) for file in files}
    (folder / _LIST).write_text(json.dumps(listed), encoding="ascii")


def _is_whole(folder: Path, *, to_the_byte: bool = False) -> bool:
    try:
        listed = json.loads((folder / _LIST).read_bytes())
        return all(
            _marks(folder / name, to_the_byte) == marks[: 1 + to_the_byte]
            for name, marks in listed.items()
        )
    except (OSError, ValueError):
        return False


def _marks(file: Path, to_the_byte: bool) -> list[int]:
    """Its size, and then its checksum."""
    size = file.lstat().st_size
    return (
        [size, 0 if file.is_symlink() else zlib.crc32(file.read_bytes())] if to_the_byte else [size]
    )


def _discard(folder: Path) -> None:
    """Moved first, so that nobody can find half of it."""
    with suppress(OSError):
        shutil.rmtree(folder.rename(folder.with_name(f"old-{os.urandom(8).hex()}")))


def _prune(root: Path) -> None:
    for folder in root.iterdir():
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _KEEP_SECONDS:
                _discard(folder)


def _root() -> Path:
    user = 0 if sys.platform == "win32" else os.getuid()
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    # A service's user often has no home that it can write to.
    for root in (Path(home, "snowpit", "python"), Path(tempfile.gettempdir(), f"snowpit-{user}")):
        with suppress(OSError, RuntimeError):
            root = root.expanduser()
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            if root.lstat().st_uid == user and os.access(root, os.W_OK):
                return root.resolve()
    raise SandboxError("There is no cache folder to write to. Name one in XDG_CACHE_HOME.")
