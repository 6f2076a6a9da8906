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
from sandbox.warden.seccomp import (
    ALLOW,
    ASK,
    Question,
    Rule,
    Test,
    at_least,
    fail,
    has,
    is_,
    lacks,
    masked,
)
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
    connect bind listen accept accept4 sendmsg setsockopt
    chown lchown fchown fchownat truncate link linkat symlink symlinkat mknod mknodat
    memfd_create shmget ptrace setsid setpgid setpriority
"""
_FORK = ("fork", "vfork")
_OPEN = (("open", 1), ("openat", 2))  # with the place of their flags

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
        *(() if order.building else _questions_for_a_bot(order)),
    ]


def is_a_matter_of_limits(order: Order, question: Question) -> bool:
    """Whether it asks for memory, a thread or a build's process. The warden refuses the rest."""
    if question.call == "clone" and not order.building:
        # No processes, since a CPU clock does not count children.
        return question.arguments[0] & _A_THREAD == _A_THREAD
    return question.call == "mmap" or (order.building and question.call in ("clone", *_FORK))


def _questions_for_a_bot(order: Order) -> list[Rule]:
    """What the warden hears of so that it can tell the author, and the one mode that it sets."""
    rules = [Rule("socket", ASK), Rule("fchmod", ASK)]
    # A runtime reads too many files to ask about, and names in its log one that it is refused.
    if not order.command[0].startswith("./"):
        rules += [Rule(call, ALLOW, lacks(flags, os.O_ACCMODE)) for call, flags in _OPEN]
    return [*rules, *(Rule(call, ASK) for call, _ in _OPEN)]


def allow_list(order: Order, pid: int) -> list[Rule]:
    return [
        *(Rule(call, ALLOW) for call in _FREE.split()),
        *(Rule(call, fail(errno.EPERM)) for call in _FORBIDDEN.split()),
        *_left_to_the_warden(order),
        *_on_files(),
        *_on_itself(pid),
        Rule("mmap", ALLOW, lacks(3, _MAP_HUGETLB)),
        # asyncio wakes itself through such a pair. Unlike a datagram socket, it can reach no other.
        Rule("socketpair", ALLOW, is_(0, socket.AF_UNIX), masked(1, 0xF, socket.SOCK_STREAM)),
    ]


def _left_to_the_warden(order: Order) -> list[Rule]:
    """Each of these is among the `questions`, which a refusal here would keep from being asked.

    With no warden to answer, the kernel fails them.
    """
    rules = [
        Rule("clone", ALLOW, lacks(0, _NEW_NAMESPACES_OR_PARENT)),
        *(Rule(call, ALLOW) for call in _FORK),
    ]
    if not order.building:
        rules += [Rule("socket", ALLOW, is_(0, each)) for each in (socket.AF_INET, socket.AF_INET6)]
        rules.append(Rule("fchmod", ALLOW))
    return [*rules, Rule("socket", fail(errno.EPERM))]


def _on_files() -> list[Rule]:
    rules = []
    for call, flags in _OPEN:
        rules += [
            # A file with no name would not show in the scratch folder.
            Rule(call, fail(errno.EOPNOTSUPP), has(flags, _O_TMPFILE)),
            # Before Linux 6.2, Landlock lets a file that is open only for reading be truncated.
            Rule(call, ALLOW, lacks(flags, os.O_TRUNC)),
            Rule(call, ALLOW, masked(flags, os.O_ACCMODE, os.O_WRONLY)),
            Rule(call, ALLOW, masked(flags, os.O_ACCMODE, os.O_RDWR)),
        ]
    # No leases, which two bots could talk through, and no owners, who get signals.
    commands = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)
    requests = (termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX)
    return [
        *rules,
        *_pretences(),
        *(Rule("fcntl", ALLOW, is_(1, command)) for command in (*commands, fcntl.F_SETFL)),
        *(Rule("ioctl", ALLOW, is_(1, request)) for request in requests),
        Rule("ioctl", fail(errno.ENOTTY)),
        Rule("renameat2", ALLOW, is_(4, 0)),
        Rule("fallocate", fail(errno.EOPNOTSUPP)),
        Rule("sendfile", fail(errno.EINVAL)),  # at which Node copies a file the slow way
    ]


def _pretences() -> list[Rule]:
    """Calls that succeed and do nothing, since libraries give up if they fail."""
    locks = (fcntl.F_SETLK, fcntl.F_SETLKW, fcntl.F_OFD_SETLK, fcntl.F_OFD_SETLKW)
    return [
        # Scratch files need not outlast a crash, and a flush would hold up the whole disk.
        *(Rule(call, fail(0)) for call in ("fsync", "fdatasync", "msync")),
        # A bot has nobody to lock out, and two could talk by locking a library that both read.
        Rule("flock", fail(0)),
        *(Rule("fcntl", fail(0), is_(1, command)) for command in locks),
        # SQLite needs a true answer to this. It is never another bot, since none holds a lock.
        *(Rule("fcntl", ALLOW, is_(1, command)) for command in (fcntl.F_GETLK, fcntl.F_OFD_GETLK)),
        # .NET will not start unless each new thread can ask for the cores that it has already.
        Rule("sched_setaffinity", fail(0), is_(0, 0)),
        # Landlock covers neither modes nor times, which linkers and ways to copy a file set.
        *(Rule(call, fail(0)) for call in ("chmod", "fchmod", "fchmodat")),
        # With a path and no times it is Python's `touch`, which makes the file only if this fails.
        Rule("utimensat", fail(0), *_is_null(1)),
        Rule("utimensat", fail(errno.EPERM), *_is_null(2)),
        Rule("utimensat", fail(0)),
        *(Rule(call, fail(errno.EOPNOTSUPP)) for call in ("listxattr", "llistxattr", "flistxattr")),
    ]


def _is_null(argument: int) -> tuple[Test, Test]:
    return is_(argument, 0), Test(argument, 0xFFFFFFFF, 0, high=True)


def _on_itself(pid: int) -> list[Rule]:
    settable = (resource.RLIMIT_STACK, resource.RLIMIT_NOFILE, resource.RLIMIT_CORE)
    rules = [
        # SIGKILL is ours and the host's, so that a bot cannot pass its crash off as our error.
        Rule("kill", fail(errno.EPERM), is_(1, signal.SIGKILL)),
        Rule("tgkill", fail(errno.EPERM), is_(2, signal.SIGKILL)),
        Rule("kill", ALLOW, is_(0, pid)),
        Rule("tgkill", ALLOW, is_(0, pid)),
        Rule("prlimit64", ALLOW, is_(0, 0), *_is_null(2)),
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
