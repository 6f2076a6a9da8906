"""Telling that a disk is full, beforehand or from an error."""

import errno
import os
import sqlite3
from pathlib import Path

from django.conf import settings

RESERVE_MB = 8
"""Uploads and matches stop with this much left, so that the database can go on for a while."""
_RESERVE_FILES = 32
_POSTGRESQL_DISK_FULL = "53100"

REFUSAL = (
    "The site's disk is full, so it cannot save this just now. That is no fault of yours, and "
    "everything can still be read. Try again later."
)


def full_disk() -> str | None:
    """A sentence that says which of this machine's disks is full, if one is."""
    store = settings.STORAGES["default"].get("OPTIONS", {}).get("location")
    for name, folder in [("data folder", settings.DATA), ("file store", store)]:
        if folder and has_less_than(RESERVE_MB, folder):
            return f"The disk of the {name} is full."
    return None


def has_less_than(megabytes: float, folder: Path) -> bool:
    try:
        disk = os.statvfs(folder)
    except OSError:
        return False  # it has yet to be made, or fails for a reason other than room
    # A file system with no such limit gives a total of 0.
    few_blocks = disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < megabytes * 2**20
    return few_blocks or (disk.f_files > 0 and disk.f_favail < _RESERVE_FILES)


def is_for_lack_of_room(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, came of a full disk."""
    if error is None:
        return False
    sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or sqlite_code == sqlite3.SQLITE_FULL
        # SQLite names no cause when it cannot make or grow the files beside the database.
        or (sqlite_code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and bool(full_disk()))
        or is_for_lack_of_room(error.__cause__ or error.__context__)
    )
