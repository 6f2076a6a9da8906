"""Folders that are made once, and shared by all of this user's processes."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sandbox import SandboxError

_KEEP_SECONDS = 7 * 24 * 3600


def cached(kind: str, key: object, fill: Callable[[Path], None]) -> Path:
    """The folder for `key`. It appears whole or not at all, however many processes ask at once."""
    root = _root()
    folder = root / f"{kind}-{hashlib.sha256(repr(key).encode()).hexdigest()[:20]}"
    if not touch(folder):
        _prune(root)
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=root))
        try:
            fill(draft)
            draft.rename(folder)
        except OSError as error:
            if not folder.is_dir():
                raise SandboxError(f"Cannot prepare Python for bots in {root}: {error}.") from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


def touch(folder: Path) -> bool:
    """Keep a folder from being pruned. False if it has gone."""
    try:
        os.utime(folder)
    except FileNotFoundError:
        return False
    return True


def _prune(root: Path) -> None:
    for folder in root.iterdir():
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(folder.rename(root / f"old-{folder.name}"))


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
