"""With this folder on PYTHONPATH, our own code believes that it is on an author's Windows machine.

It takes its Windows branches, and fails if it uses what would not be there. Libraries see Linux.
"""

import builtins
import os
import signal
import sys

OURS = ("arena", "sandbox", "snowpit")
LINUX_ONLY = (
    *("fcntl", "grp", "pty", "pwd", "resource", "termios"),
    *("sandbox.native", "sandbox.procfs", "sandbox.unconfined.linux", "sandbox.warden"),
)
# As None, these cannot be imported at all. The last need a compiler.
sys.modules.update(dict.fromkeys(["django", "celery", "docker", "arena.melds._fast"]))
sys.modules["arena.games.snowman_meltdown._master"] = None


class Disguised:
    def __init__(self, module, lacks="", **instead):
        vars(self).update(instead, _module=module, _lacks=lacks.split())

    def __getattr__(self, name):
        if name in self._lacks:
            raise AttributeError(f"Windows has no {self._module.__name__}.{name}")
        return getattr(self._module, name)


DISGUISES = {
    "sys": Disguised(sys, platform="win32"),
    "signal": Disguised(signal, "SIGALRM SIGHUP SIGKILL SIGPIPE SIGSTOP pthread_sigmask"),
    "os": Disguised(
        os,
        "O_CLOEXEC O_DIRECTORY O_NOFOLLOW O_NONBLOCK chown fchmod fork geteuid getuid killpg "
        "pidfd_open sched_getaffinity set_blocking setsid wait4",
        name="nt",
    ),
}
real_import = builtins.__import__


def checked_import(name, globals=None, locals=None, fromlist=(), level=0):
    if (globals or {}).get("__name__", "").partition(".")[0] in OURS:
        wanted = [f"{name}.", *(f"{name}.{part}." for part in fromlist or ())]
        if any(each.startswith(f"{module}.") for each in wanted for module in LINUX_ONLY):
            raise SystemExit(f"{globals['__name__']} imports {name}, which needs Linux")
        if name in DISGUISES:
            return DISGUISES[name]
    return real_import(name, globals, locals, fromlist, level)


builtins.__import__ = checked_import
