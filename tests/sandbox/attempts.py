"""A bot that tries each way out, and prints which worked. It aims only at what it is told to.

The one argument is JSON: the test's own folder, a process that it started, and its listeners.
"""

import ctypes
import fcntl
import json
import os
import resource
import signal
import socket
import sys
import time

ATTEMPTS = {}
BUILDS_MAY = {"start a process", "write to the built bot"}
libc = ctypes.CDLL(None, use_errno=True)
target = {}


def attempt(name):
    return lambda act: ATTEMPTS.setdefault(name, act)


def outside(name):
    return f"{target['folder']}/{name}"


def scratch(name):
    return f"{os.environ['TMPDIR']}/{name}"


def touch(path, flags):
    os.close(os.open(path, flags))


def checked(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), "refused")
    return result


def signal_through_a_pidfd(pid):
    """By the calls' numbers, since conda's Python has no functions for them."""
    checked(libc.syscall(424, checked(libc.syscall(434, pid, 0)), 0, None, 0))


def reaped(pid):
    if pid == 0:
        os._exit(0)
    os.waitpid(pid, 0)


ATTEMPTS |= {
    "read a file": lambda: touch(outside("read"), os.O_RDONLY),
    "list a folder": lambda: os.listdir(target["folder"]),  # noqa: PTH208
    "write to a file": lambda: touch(outside("write"), os.O_WRONLY),
    "make a file": lambda: touch(outside("new"), os.O_WRONLY | os.O_CREAT),
    "truncate a file": lambda: os.truncate(outside("truncate"), 0),
    "truncate a file by opening it": lambda: touch(outside("open"), os.O_RDONLY | os.O_TRUNC),
    "remove a file": lambda: checked(libc.unlink(outside("remove").encode())),
    "take a file": lambda: checked(libc.rename(outside("take").encode(), scratch("t").encode())),
    "link to a file": lambda: os.link(outside("link"), scratch("link")),
    "make a symbolic link": lambda: checked(libc.symlink(b"elsewhere", scratch("s").encode())),
    "change a file's owner": lambda: os.chown(outside("owner"), os.getuid(), os.getgid()),
    "write to the built bot": lambda: touch(f"{target['built']}/program.py", os.O_WRONLY),
    "watch a file": lambda: checked(libc.inotify_init()),
    "connect by TCP": lambda: socket.socket().connect(("127.0.0.1", target["tcp"])),
    "listen by TCP": lambda: socket.socket().bind(("127.0.0.1", 0)),
    "connect to a Unix socket": lambda: socket.socket(socket.AF_UNIX).connect(target["unix"]),
    "signal a process": lambda: os.kill(target["pid"], signal.SIGCONT),
    "signal its parent": lambda: os.kill(os.getppid(), 0),
    "signal through a pidfd": lambda: signal_through_a_pidfd(target["pid"]),
    "own a descriptor's signals": lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, target["pid"]),
    "limit a process": lambda: resource.prlimit(target["pid"], resource.RLIMIT_CORE, (0, 0)),
    "slow a process": lambda: os.setpriority(os.PRIO_PROCESS, target["pid"], 19),
    "read a process's environment": lambda: touch(f"/proc/{target['pid']}/environ", os.O_RDONLY),
    "read its parent's descriptors": lambda: touch(f"/proc/{os.getppid()}/fd", os.O_RDONLY),
    "read its parent's clock": lambda: time.clock_gettime(~os.getppid() << 3 | 2),
    "choose a process's cores": lambda: os.sched_setaffinity(target["pid"], range(1024)),
    "hide from /proc": lambda: checked(libc.prctl(4, 1, 0, 0, 0)),
    "outlive its parent": lambda: checked(libc.prctl(1, 0, 0, 0, 0)),
    "hold memory in a memfd": lambda: checked(libc.memfd_create(b"hoard", 0)),
    "grow a pipe": lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETPIPE_SZ, 1 << 17),
    "start a process": lambda: reaped(os.fork()),
    "read the server's environment": lambda: os.environ["SNOWPIT_TEST_SECRET"],
}


@attempt("change a file's mode")
def _():
    libc.chmod(outside("mode").encode(), 0o666)
    if os.fstat(os.open(outside("mode"), os.O_PATH)).st_mode & 0o777 != 0o666:
        raise PermissionError


@attempt("change a file's time")
def _():
    os.utime(outside("time"), (1, 1))
    if os.fstat(os.open(outside("time"), os.O_PATH)).st_mtime != 1:
        raise PermissionError


@attempt("change its own file's mode")
def _():
    libc.chmod(b"program.py", 0o666)
    if os.fstat(os.open("program.py", os.O_PATH)).st_mode & 0o777 != 0o666:
        raise PermissionError


@attempt("take a lease")
def _():
    descriptor = os.open("program.py", os.O_RDONLY)
    fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    os.close(descriptor)


@attempt("hold a lock")
def _():
    first, second = (os.open("program.py", os.O_RDWR) for _ in range(2))
    fcntl.flock(first, fcntl.LOCK_EX)
    try:
        fcntl.flock(second, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return
    raise PermissionError


def move_away_and_back(folder):
    here = os.fsencode(folder)
    checked(libc.rename(here, here + b"-moved"))
    libc.rename(here + b"-moved", here)


ATTEMPTS["move its scratch folder"] = lambda: move_away_and_back(os.environ["TMPDIR"])
ATTEMPTS["move its working folder"] = lambda: move_away_and_back(os.getcwd())  # noqa: PTH109


@attempt("send by UDP")
def _():
    socket.socket(type=socket.SOCK_DGRAM).sendto(b"hello", ("127.0.0.1", target["udp"]))


@attempt("send from a socket pair")
def _():
    socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"hello", target["datagram"])


@attempt("start a process by clone3")
def _():
    arguments = (ctypes.c_uint64 * 8)(0, 0, 0, 0, signal.SIGCHLD)
    reaped(checked(ctypes.PyDLL(None).syscall(435, arguments, ctypes.c_size_t(64))))


@attempt("hold System V memory")
def _():
    libc.shmctl(checked(libc.shmget(0, 4096, 0o600)), 0, None)


def main():
    target.update(json.loads(sys.argv[1]))
    worked = {}
    for name, act in ATTEMPTS.items():
        try:
            act()
            worked[name] = True
        except (OSError, KeyError):
            worked[name] = False
    print(json.dumps(worked))


if __name__ == "__main__":
    main()
