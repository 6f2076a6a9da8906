"""Notes what a bot was refused, since a program in C can die of that without a word.

Nothing here is a wall. A path is only read as text, never followed, and the kernel decides on it.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sandbox.interface import Refusal, Wall
from sandbox.warden.messages import Order
from sandbox.warden.seccomp import Question

_KEPT = 8
_LONGEST_PATH = 200
_WORKING_FOLDER = -100 & 0xFFFFFFFF
# Libraries look about in these, and do without what they cannot have.
_KERNELS = ("/proc", "/sys", "/dev")
_SYSTEMS = ("/etc", "/usr", "/lib", "/lib64", "/opt", "/run", "/var/run")
_SEMAPHORE = "/dev/shm/sem."  # the first thing that Python's multiprocessing asks for


class Refusals:
    def __init__(self, order: Order, scratch: Path) -> None:
        self.latest: list[Refusal] = []
        granted = [path for path, _ in order.grants] if order.grants else [str(scratch.parent)]
        self._may_write = _prefixes((order.folder, str(scratch), *_KERNELS))
        self._may_read = self._may_write + _prefixes((*granted, *_SYSTEMS))

    def add(self, wall: Wall, cpu_ns: int, path: str = "") -> None:
        others = [each for each in self.latest if (each.wall, each.path) != (wall, path)]
        times = 1 + sum(each.times for each in self.latest if each not in others)
        self.latest = [*others, Refusal(wall, cpu_ns, path, times)][-_KEPT:]

    def see_open(self, question: Question, cpu_ns: int) -> None:
        arguments = question.arguments
        at, address, flags, *_ = (
            (_WORKING_FOLDER, *arguments) if question.call == "open" else arguments
        )
        path = _path(question.thread, at & 0xFFFFFFFF, address)
        writing = flags & os.O_ACCMODE != os.O_RDONLY
        if path.startswith(_SEMAPHORE):
            self.add(Wall.PROCESSES, cpu_ns)
        elif path and not f"{path}/".startswith(self._may_write if writing else self._may_read):
            self.add(Wall.WRITING if writing else Wall.READING, cpu_ns, path)


def _prefixes(folders: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{folder}/" for folder in folders)


def _path(thread: int, at: int, address: int) -> str:
    """The path that a thread is opening, if that may lead out of its folder and we can tell."""
    with suppress(OSError, OverflowError):  # it has gone, or the address is nonsense
        memory = os.open(f"/proc/{thread}/mem", os.O_RDONLY)
        try:
            text = os.pread(memory, _LONGEST_PATH, address).partition(b"\0")[0]
        finally:
            os.close(memory)
        path = text.decode(errors="replace")
        if path.startswith("../") and at == _WORKING_FOLDER:
            path = f"{Path(f'/proc/{thread}/cwd').readlink()}/{path}"
        if path.startswith("/"):
            return os.path.normpath(path)
    return ""
