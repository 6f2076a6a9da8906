"""What the warden's child does between fork and exec."""

import errno
import os
import resource
import signal
import socket
import struct
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from sandbox.interface import SandboxError
from sandbox.warden import landlock, policy, seccomp
from sandbox.warden.messages import Access, Order
from sandbox.warden.syscalls import Prctl, call

_CAPABILITIES_V3 = 0x20080522
_STACK_MB = 8
# Runtimes read these to find their stack and their size. The rest of /proc tells of the host.
_OWN_PROC_FILES = ("/proc/self/maps", "/proc/self/stat", "/proc/self/statm", "/proc/self/status")


def become(
    order: Order, scratch: Path, largest_file: int, streams: Sequence[int], warden: socket.socket
) -> NoReturn:
    """Confine this process and exec the program. On failure, send the warden the reason."""
    try:
        # Not a session, whose priority would start afresh. The warden's has no terminal.
        os.setpgid(0, 0)
        os.chdir(order.folder)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        _start_afresh()
        _set_limits(order, largest_file)
        _drop_privileges()
        _close_walls(order, scratch, warden)
        _execute(order.command_with(scratch), _environment(order, scratch))
    except BaseException as error:
        warden.send(f"Cannot run {order.command[0]} in the sandbox: {error}.".encode())
    finally:
        os._exit(127)


def _start_afresh() -> None:
    """Undo what exec would carry over from Python and from whoever started the server."""
    for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    os.umask(0o022)
    call("prctl", Prctl.SET_DUMPABLE, 1)


def _set_limits(order: Order, largest_file: int) -> None:
    limits = order.limits
    # Only a backstop for a warden that is kept waiting: it counts pages never touched.
    data_mb = 2 * limits.memory_mb + _STACK_MB * limits.threads + 512
    for limit, value in (
        (resource.RLIMIT_DATA, data_mb << 20),
        (resource.RLIMIT_STACK, _STACK_MB << 20),
        # A byte over, so that a file which reaches it has broken the warden's limit too.
        (resource.RLIMIT_FSIZE, largest_file + 1),
        # This also bounds the kernel's memory in pipes and sockets.
        (resource.RLIMIT_NOFILE, 256 if order.building else 64),
        (resource.RLIMIT_SIGPENDING, 1024),
        (resource.RLIMIT_MEMLOCK, 0),
        (resource.RLIMIT_MSGQUEUE, 0),
        (resource.RLIMIT_CORE, 0),
    ):
        _, ceiling = resource.getrlimit(limit)
        allowed = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(limit, (allowed, allowed))
    with suppress(OSError):  # if the host runs out of memory, this goes before the database
        Path("/proc/self/oom_score_adj").write_text("1000")


def _drop_privileges() -> None:
    # Root keeps its uid, since the interpreter may be in root's home, but none of its powers.
    call("prctl", Prctl.SET_NO_NEW_PRIVS, 1)
    call("capset", struct.pack("Ii", _CAPABILITIES_V3, 0), bytes(24))
    call("prctl", Prctl.SET_PDEATHSIG, signal.SIGKILL)


def _close_walls(order: Order, scratch: Path, warden: socket.socket) -> None:
    # Landlock forgets a file in /proc unless someone keeps it open.
    kept = [os.open(path, os.O_PATH) for path in _OWN_PROC_FILES]
    if order.grants is not None:
        own = [(path, Access.READ) for path in _OWN_PROC_FILES]
        landlock.restrict([*order.grants, *own, (str(scratch), Access.WRITE)])
    # Two filters, because the second forbids the call that hands over the first one's listener.
    socket.send_fds(warden, [b"."], [_listener(order), *kept])
    seccomp.install(policy.allow_list(order, os.getpid()), seccomp.fail(errno.ENOSYS))


def _listener(order: Order) -> int:
    try:
        return seccomp.install(policy.questions(order), seccomp.ALLOW, listen=True)
    except OSError as error:
        if error.errno != errno.EBUSY:
            raise
        raise SandboxError(
            "Linux allows a process one seccomp listener, and whatever started Snowpit holds it. "
            "WSL does so under mirrored networking: set `networkingMode=nat` in Windows' "
            "`%UserProfile%\\.wslconfig`, run `wsl --shutdown`, and start again"
        ) from None


def _execute(command: list[str], environment: dict[str, str]) -> None:
    try:
        os.execvpe(command[0], command, environment)
    except OSError as error:
        if not (command[0].startswith("./") and os.access(command[0], os.X_OK)):
            raise
        # The bot's own executable is there but will not load. That is its crash, not our error.
        os.write(2, f"{command[0]} cannot be loaded: {error.strerror}.\n".encode())


def _environment(order: Order, scratch: Path) -> dict[str, str]:
    return {
        "PATH": "/usr/local/bin:/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        **order.environment,
    }
