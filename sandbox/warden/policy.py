"""Which system calls a program may make. For each call, the first rule that matches decides."""

import errno
import fcntl
import mmap
import os
import resource
import signal
import socket
import termios

from sandbox.warden.messages import Order
from sandbox.warden.seccomp import ALLOW, ASK, Rule, Test, at_least, fail, has, is_, lacks, masked
from sandbox.warden.syscalls import Prctl

# Harmless with any arguments, or held by Landlock, the container or an rlimit.
_FREE = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev lseek close dup dup2 dup3
    pipe pipe2 sendto recvfrom shutdown getsockname getpeername getsockopt
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir umask ftruncate creat
    mkdir mkdirat rmdir unlink unlinkat rename renameat
    brk munmap mremap mprotect madvise membarrier
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity
    sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall pause alarm setitimer getitimer
    nanosleep clock_getres gettimeofday time times getrusage getrlimit
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    uname sysinfo getrandom execve wait4 waitid exit exit_group
"""
# Refused like any call not named here, but with an error that reads better than ENOSYS. That one
# stays the default because libc takes it to mean "use the older call", as it must for clone3,
# whose flags a filter cannot see.
_FORBIDDEN = """
    socket connect bind listen accept accept4 sendmsg setsockopt
    chown lchown fchown fchownat utimensat truncate link linkat symlink symlinkat mknod mknodat
    flock memfd_create shmget ptrace setsid setpgid setpriority sched_setaffinity
"""
_CHMOD = ("chmod", "fchmod", "fchmodat")
_FORK = ("fork", "vfork")

_A_THREAD = 0x100 | 0x200 | 0x400 | 0x800 | 0x10000  # CLONE_VM, FS, FILES, SIGHAND and THREAD
_NEW_NAMESPACES_OR_PARENT = 0x7E020000 | 0x8000
_O_TMPFILE = 0o20000000
_MAP_NORESERVE, _MAP_HUGETLB = 0x4000, 0x40000
_THREAD_CLOCK, _OWN_PROCESS_CLOCK = 4, -6
_SMALLEST_REFUSED_MB = 256  # runtimes set buffers of nearly this size aside, whatever the limit


def questions(order: Order) -> list[Rule]:
    """The system calls that wait for the warden's permission."""
    too_much = max(order.limits.memory_mb, _SMALLEST_REFUSED_MB) << 20
    writable = (has(2, mmap.PROT_WRITE), lacks(3, _MAP_NORESERVE))
    return [
        *(Rule(call, ASK) for call in ("clone", *_FORK)),
        Rule("mmap", ASK, has(3, mmap.MAP_SHARED | mmap.MAP_ANONYMOUS)),
        *(Rule("mmap", ASK, *writable, *size) for size in at_least(1, too_much + 1)),
        Rule("mmap", ALLOW),
    ]


def allow_list(order: Order, pid: int) -> list[Rule]:
    return [
        *(Rule(call, ALLOW) for call in _FREE.split()),
        *(Rule(call, fail(errno.EPERM)) for call in _FORBIDDEN.split()),
        *(_for_a_build() if order.building else _for_a_bot()),
        *_on_files(),
        *_on_itself(pid),
        Rule("mmap", ALLOW, lacks(3, _MAP_HUGETLB)),
        # asyncio wakes itself through such a pair. Unlike a datagram socket, it can reach no other.
        Rule("socketpair", ALLOW, is_(0, socket.AF_UNIX), masked(1, 0xF, socket.SOCK_STREAM)),
    ]


def _for_a_bot() -> list[Rule]:
    return [
        # No processes, since a CPU clock does not count children.
        Rule("clone", ALLOW, has(0, _A_THREAD), lacks(0, _NEW_NAMESPACES_OR_PARENT)),
        *(Rule(call, fail(errno.EPERM)) for call in (*_FORK, *_CHMOD)),
    ]


def _for_a_build() -> list[Rule]:
    return [
        Rule("clone", ALLOW, lacks(0, _NEW_NAMESPACES_OR_PARENT)),
        *(Rule(call, ALLOW) for call in _FORK),
        # Landlock does not cover chmod, and linkers want it. It succeeds, and does nothing.
        *(Rule(call, fail(0)) for call in _CHMOD),
    ]


def _on_files() -> list[Rule]:
    rules = []
    for call, flags in (("open", 1), ("openat", 2)):
        rules += [
            # A file with no name would not show in the scratch folder.
            Rule(call, fail(errno.EOPNOTSUPP), has(flags, _O_TMPFILE)),
            # Before Linux 6.2, Landlock lets a file that is open only for reading be truncated.
            Rule(call, ALLOW, lacks(flags, os.O_TRUNC)),
            Rule(call, ALLOW, masked(flags, os.O_ACCMODE, os.O_WRONLY)),
            Rule(call, ALLOW, masked(flags, os.O_ACCMODE, os.O_RDWR)),
        ]
    # No locks or leases, which two bots could talk through, and no owners, who get signals.
    commands = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)
    requests = (termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX)
    return [
        *rules,
        *(Rule("fcntl", ALLOW, is_(1, command)) for command in (*commands, fcntl.F_SETFL)),
        *(Rule("ioctl", ALLOW, is_(1, request)) for request in requests),
        Rule("ioctl", fail(errno.ENOTTY)),
        Rule("renameat2", ALLOW, is_(4, 0)),
        # Scratch files need not outlast a crash, and a flush would hold up the whole disk.
        *(Rule(call, fail(0)) for call in ("fsync", "fdatasync", "msync")),
        Rule("fallocate", fail(errno.EOPNOTSUPP)),
    ]


def _on_itself(pid: int) -> list[Rule]:
    no_new_limit = (is_(2, 0), Test(2, 0xFFFFFFFF, 0, high=True))
    settable = (resource.RLIMIT_STACK, resource.RLIMIT_NOFILE, resource.RLIMIT_CORE)
    rules = [
        # SIGKILL is ours and the host's, so that a bot cannot pass its crash off as our error.
        Rule("kill", fail(errno.EPERM), is_(1, signal.SIGKILL)),
        Rule("tgkill", fail(errno.EPERM), is_(2, signal.SIGKILL)),
        Rule("kill", ALLOW, is_(0, pid)),
        Rule("tgkill", ALLOW, is_(0, pid)),
        Rule("prlimit64", ALLOW, is_(0, 0), *no_new_limit),
        *(Rule("prlimit64", ALLOW, is_(0, 0), is_(1, limit)) for limit in settable),
        *(Rule("prctl", ALLOW, is_(0, option)) for option in (Prctl.SET_NAME, Prctl.GET_NAME)),
    ]
    # A negative clock is some process's CPU time, which would tell when an opponent was asked.
    for call in ("clock_gettime", "clock_nanosleep"):
        rules += [
            Rule(call, ALLOW, lacks(0, 1 << 31)),
            Rule(call, ALLOW, has(0, _THREAD_CLOCK)),
            Rule(call, ALLOW, is_(0, _OWN_PROCESS_CLOCK)),
        ]
    return rules
