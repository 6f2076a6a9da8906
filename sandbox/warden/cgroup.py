"""A memory cgroup for one program, under one that the operator has granted.

With it the kernel itself stops a program, however late the warden is, and counts its own memory
on the program's behalf too.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from sandbox.interface import Limits, SandboxError

_PREFIX = "snowpit-"
_HEADROOM_MB = 64


def hard_limit(limits: Limits) -> int:
    """The cgroup's limit. It is above the warden's, because scratch files may be in memory."""
    return (limits.memory_mb + limits.scratch_mb + _HEADROOM_MB) << 20


class Cgroup:
    def __init__(self, parent: str, limits: Limits) -> None:
        self._path = Path(parent, f"{_PREFIX}{os.getpid()}")
        self._version_2 = Path(parent, "cgroup.controllers").exists()
        limit = self._path / ("memory.max" if self._version_2 else "memory.limit_in_bytes")
        try:
            _reap(Path(parent))
            self._path.mkdir(exist_ok=True)
            with limit.open("r+") as file:  # "w" would make a plain file in a plain folder
                file.write(str(hard_limit(limits)))
        except OSError as error:
            self.remove()
            raise SandboxError(
                f"No memory cgroup can be made in {parent} ({error.strerror})."
            ) from error

    def add(self, pid: int) -> None:
        (self._path / "cgroup.procs").write_text(str(pid))

    def has_killed(self) -> bool:
        events = self._path / ("memory.events" if self._version_2 else "memory.oom_control")
        return bool(re.search(r"oom_kill [1-9]", events.read_text()))

    def remove(self) -> None:
        with suppress(OSError):
            self._path.rmdir()


def _reap(parent: Path) -> None:
    for path in parent.glob(f"{_PREFIX}*"):
        if not Path("/proc", path.name.removeprefix(_PREFIX)).exists():
            with suppress(OSError):
                path.rmdir()
