"""What Linux says about a running process."""
# pathlib would double the cost of the warden's every look.
# ruff: noqa: PTH123, PTH208

import os
import re
import select
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sandbox.interface import Usage

_FIELD = re.compile(rb"\n(VmHWM|VmRSS|RssShmem|VmPTE|VmSwap|Threads):\s+(\d+)")


class Holdings(NamedTuple):
    memory: int
    """In bytes: resident, swapped out and in page tables."""
    shared: int
    """The part of that which is shared memory."""
    peak: int
    """The most that has been resident."""
    threads: int
    path: str
    """A folder in /proc that describes the process."""


class Meter:
    """Reads one process's use of resources. The figures never fall, and outlast the process."""

    def __init__(self, pid: int) -> None:
        self.clock = ~pid << 3 | 2  # what clock_getcpuclockid(3) works out
        self.peak_memory = 0
        self._pid = pid
        self._cpu_ns = 0
        self._waiting_ns = 0
        self._waits: dict[str, int] = {}

    def cpu_ns(self) -> int:
        with suppress(OSError):
            self._cpu_ns = time.clock_gettime_ns(self.clock)
        return self._cpu_ns

    def usage(self) -> Usage:
        self.peak_memory = max(self.peak_memory, holdings(self._pid).peak)
        runnable = False
        waits = {}
        own = _tasks(self._pid)
        for task in own:
            runnable |= read(f"{task}/stat").rpartition(b") ")[2].startswith(b"R")
        for task in _with_descendants(own):  # a compiler does its work in its children
            if figures := read(f"{task}/schedstat").split():
                waits[task] = int(figures[1])
        # The longest wait and not the sum, which a crowd of threads could inflate by itself.
        self._waiting_ns += max([0, *(ns - self._waits.get(task, 0) for task, ns in waits.items())])
        self._waits = waits
        return Usage(self.cpu_ns(), self._waiting_ns, self.peak_memory, runnable)


def holdings(pid: int) -> Holdings:
    for path in _views(pid):
        fields = {name: int(value) for name, value in _FIELD.findall(read(f"{path}/status"))}
        if b"VmRSS" in fields:
            now = fields[b"VmRSS"] + fields.get(b"VmSwap", 0) + fields.get(b"VmPTE", 0)
            shared, peak = fields.get(b"RssShmem", 0), fields.get(b"VmHWM", 0)
            return Holdings(now << 10, shared << 10, peak << 10, fields[b"Threads"], path)
    return Holdings(0, 0, 0, 1, f"/proc/{pid}")


def group(leader: int) -> list[int]:
    """The processes in a process group."""
    members = []
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with suppress(OSError):
            if os.getpgid(pid) == leader:
                members.append(pid)
    return members


def is_ready(descriptor: int, timeout: float = 0) -> bool:
    """Whether there is something to read; for a pidfd, whether the process has ended."""
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(timeout * 1000))


def read(path: str) -> bytes:
    """A file in /proc, or nothing if its process has gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except (FileNotFoundError, ProcessLookupError):
        return b""


def _views(pid: int) -> Iterator[str]:
    yield f"/proc/{pid}"
    # Once the first thread has exited, only the others show the process's memory and files.
    yield from _tasks(pid)


def _with_descendants(tasks: list[str]) -> Iterator[str]:
    unseen = list(tasks)
    while unseen:
        yield (task := unseen.pop())
        for child in read(f"{task}/children").split():
            unseen += _tasks(int(child))


def _tasks(pid: int) -> list[str]:
    try:
        return [f"/proc/{pid}/task/{task}" for task in os.listdir(f"/proc/{pid}/task")]
    except (FileNotFoundError, ProcessLookupError):
        return []
