"""Landlock: the kernel refuses to open any path that has not been granted."""

import errno
import os
import stat
import struct
from collections.abc import Iterable

from sandbox.warden.messages import Access
from sandbox.warden.syscalls import call

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << n for n in range(6))
_MAKE_DIR, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_ON_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_CHANGE = _WRITE_FILE | _TRUNCATE | _MAKE_FILE | _MAKE_DIR | _REMOVE_FILE | _REMOVE_DIR | _MOVE
_RIGHTS = {
    Access.LIST: _READ_DIR,
    Access.READ: _READ_DIR | _READ_FILE | _EXECUTE,
    Access.WRITE: _READ_DIR | _READ_FILE | _CHANGE,
}
_FILE_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}  # by version; 16 from then on
_ALL_TCP = _SIGNALS_AND_ABSTRACT_SOCKETS = 0b11
_ASK_VERSION = _PATH_BENEATH = 1
_LAST_BEYOND_SECCOMP = 3
"""Later versions add sockets, devices' ioctls and signals, which seccomp refuses on any kernel."""


def version() -> int:
    """The kernel's Landlock version, or zero if it has none or it is switched off."""
    try:
        known = call("landlock_create_ruleset", None, 0, _ASK_VERSION)
    except OSError:
        return 0
    # RHEL 9.7 claims a version whose rules it refuses.
    while known > _LAST_BEYOND_SECCOMP and not _accepts(known):
        known -= 1
    return known


def restrict(grants: Iterable[tuple[str, Access]]) -> None:
    """Limit this process and its children to these paths, for good. Missing ones are skipped."""
    known = version()
    handled, ruleset = _file_rights(known), _new_ruleset(known)
    for path, access in grants:
        try:
            descriptor = os.open(path, os.O_PATH)
        except (FileNotFoundError, PermissionError):
            continue
        rights = _RIGHTS[access] & handled
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _ON_A_FILE
        call("landlock_add_rule", ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor))
        os.close(descriptor)
    call("landlock_restrict_self", ruleset)
    os.close(ruleset)


def _file_rights(known: int) -> int:
    return (1 << _FILE_RIGHTS_KNOWN.get(known, 16)) - 1


def _new_ruleset(known: int) -> int:
    network = _ALL_TCP if known >= 4 else 0
    scoped = _SIGNALS_AND_ABSTRACT_SOCKETS if known >= 6 else 0
    attributes = struct.pack("QQQ", _file_rights(known), network, scoped)
    return call("landlock_create_ruleset", attributes, len(attributes))


def _accepts(known: int) -> bool:
    try:
        os.close(_new_ruleset(known))
    except OSError as error:
        return error.errno not in (errno.EINVAL, errno.E2BIG)
    return True
