"""Landlock: the kernel refuses to open any path that has not been granted."""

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


def version() -> int:
    """The kernel's Landlock version, or zero if it has none or it is switched off."""
    try:
        return call("landlock_create_ruleset", None, 0, _ASK_VERSION)
    except OSError:
        return 0


def restrict(grants: Iterable[tuple[str, Access]]) -> None:
    """Limit this process and its children to these paths, for good. Missing ones are skipped."""
    known = version()
    handled = (1 << _FILE_RIGHTS_KNOWN.get(known, 16)) - 1
    # Seccomp refuses sockets and signals on every kernel. Newer ones let us do so twice.
    network = _ALL_TCP if known >= 4 else 0
    scoped = _SIGNALS_AND_ABSTRACT_SOCKETS if known >= 6 else 0
    attributes = struct.pack("QQQ", handled, network, scoped)
    ruleset = call("landlock_create_ruleset", attributes, len(attributes))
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
