"""System calls by name, on the two architectures that we have numbers for."""

import ctypes
import os
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from sandbox.interface import SandboxError

# name:x86-64:arm64, with a dash where there is no such call. A test holds it to Linux's headers.
_TABLE = """
    accept:43:202 accept4:288:242 access:21:- alarm:37:- arch_prctl:158:- bind:49:200 brk:12:214
    capset:126:91 chdir:80:49 chmod:90:- chown:92:- clock_getres:229:114 clock_gettime:228:113
    clock_nanosleep:230:115 clone:56:220 close:3:57 connect:42:203 creat:85:- dup:32:23 dup2:33:-
    dup3:292:24 epoll_create:213:- epoll_create1:291:20 epoll_ctl:233:21 epoll_pwait:281:22
    epoll_pwait2:441:441 epoll_wait:232:- eventfd:284:- eventfd2:290:19 execve:59:221 exit:60:93
    exit_group:231:94 faccessat:269:48 faccessat2:439:439 fallocate:285:47 fchdir:81:50 fchmod:91:52
    fchmodat:268:53 fchown:93:55 fchownat:260:54 fcntl:72:25 fdatasync:75:83 flistxattr:196:13
    flock:73:32 fork:57:- fstat:5:80 fsync:74:82 ftruncate:77:46 futex:202:98 getcpu:309:168
    getcwd:79:17 getdents:78:- getdents64:217:61 getegid:108:177 geteuid:107:175 getgid:104:176
    getgroups:115:158 getitimer:36:102 getpeername:52:205 getpgrp:111:- getpid:39:172
    getppid:110:173 getrandom:318:278 getresgid:120:150 getresuid:118:148 getrlimit:97:163
    getrusage:98:165 getsockname:51:204 getsockopt:55:209 gettid:186:178 gettimeofday:96:169
    getuid:102:174 ioctl:16:29 kill:62:129 landlock_add_rule:445:445 landlock_create_ruleset:444:444
    landlock_restrict_self:446:446 lchown:94:- link:86:- linkat:265:37 listen:50:201
    listxattr:194:11 llistxattr:195:12 lseek:8:62 lstat:6:- madvise:28:233 membarrier:324:283
    memfd_create:319:279 mkdir:83:- mkdirat:258:34 mknod:133:- mknodat:259:33 mmap:9:222
    mprotect:10:226 mremap:25:216 msync:26:227 munmap:11:215 nanosleep:35:101 newfstatat:262:79
    open:2:- openat:257:56 pause:34:- pipe:22:- pipe2:293:59 poll:7:- ppoll:271:73 prctl:157:167
    pread64:17:67 preadv:295:69 preadv2:327:286 prlimit64:302:261 pselect6:270:72 ptrace:101:117
    pwrite64:18:68 pwritev:296:70 read:0:63 readlink:89:- readlinkat:267:78 readv:19:65
    recvfrom:45:207 rename:82:- renameat:264:38 renameat2:316:276 restart_syscall:219:128 rmdir:84:-
    rseq:334:293 rt_sigaction:13:134 rt_sigpending:127:136 rt_sigprocmask:14:135 rt_sigreturn:15:139
    rt_sigsuspend:130:133 rt_sigtimedwait:128:137 sched_get_priority_max:146:125
    sched_get_priority_min:147:126 sched_getaffinity:204:123 sched_getparam:143:121
    sched_getscheduler:145:120 sched_setaffinity:203:122 sched_yield:24:124 seccomp:317:277
    select:23:- sendfile:40:71 sendmsg:46:211 sendto:44:206 set_robust_list:273:99
    set_tid_address:218:96 setitimer:38:103 setpgid:109:154 setpriority:141:140 setsid:112:157
    setsockopt:54:208 shmget:29:194 shutdown:48:210 sigaltstack:131:132 socket:41:198
    socketpair:53:199 stat:4:- statx:332:291 symlink:88:- symlinkat:266:36 sysinfo:99:179
    tgkill:234:131 time:201:- timerfd_create:283:85 timerfd_gettime:287:87 timerfd_settime:286:86
    times:100:153 truncate:76:45 umask:95:166 uname:63:160 unlink:87:- unlinkat:263:35
    utimensat:280:88 vfork:58:- wait4:61:260 waitid:247:95 write:1:64 writev:20:66
"""
_MACHINES = {"x86_64": (1, 0xC000003E), "aarch64": (2, 0xC00000B7)}
_PIDFD_OPEN = 434  # on other architectures too, where `none` needs it

_libc = ctypes.CDLL(None, use_errno=True)
_libc.syscall.restype = ctypes.c_long


class Prctl(IntEnum):
    SET_PDEATHSIG = 1
    SET_DUMPABLE = 4
    SET_NAME = 15
    GET_NAME = 16
    SET_CHILD_SUBREAPER = 36
    SET_NO_NEW_PRIVS = 38


class Architecture(NamedTuple):
    audit: int
    """How seccomp names it."""
    numbers: dict[str, int | None]
    names: dict[int, str]


@cache
def architecture(machine: str = os.uname().machine) -> Architecture:
    if machine not in _MACHINES or ctypes.sizeof(ctypes.c_void_p) != 8:
        raise SandboxError(f"The sandbox needs a 64-bit Python on x86-64 or arm64, not {machine}.")
    column, audit = _MACHINES[machine]
    rows = [cell.split(":") for cell in _TABLE.split()]
    numbers = {row[0]: None if row[column] == "-" else int(row[column]) for row in rows}
    names = {number: name for name, number in numbers.items() if number is not None}
    return Architecture(audit, numbers, names)


def call(name: str, *arguments: int | bytes | None) -> int:
    """Make a call that Python has no function for. Arguments left out are zero."""
    return _call(name, architecture().numbers[name], *arguments)


def pidfd_open(pid: int) -> int:
    """A descriptor that can be read once the process has ended. conda's Python lacks `os`'s."""
    return _call("pidfd_open", _PIDFD_OPEN, pid)


def _call(name: str, its_number: int | None, *arguments: int | bytes | None) -> int:
    padded = (its_number, *arguments, *[0] * (6 - len(arguments)))
    result: int = _libc.syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in padded))
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number), name)
    return result
