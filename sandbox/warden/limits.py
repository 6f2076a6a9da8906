"""The limits on memory, threads and scratch space.

Rlimits cannot hold them: they count address space rather than memory, the threads of a whole user
rather than of one program, and each file rather than all.
"""

import mmap
import time
from pathlib import Path

from sandbox import procfs
from sandbox.interface import Cause
from sandbox.warden import disk
from sandbox.warden.messages import Order
from sandbox.warden.seccomp import Question

_SHARED = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS


class LimitWatcher:
    """Checks a program's limits; each method returns the one broken. Make it before the start."""

    def __init__(self, order: Order, scratch: Path) -> None:
        self.peak_memory = 0
        self._building = order.building
        self._memory = order.limits.memory_mb << 20
        self._threads = order.limits.threads
        self._shared = 0
        self.written = [scratch, Path(order.folder).resolve()]
        self._spare = order.limits.scratch_mb << 20
        started = time.thread_time()
        self._room = self._spare + disk.named(self.written)
        self.largest_file = self._spare if order.building else self._room
        """In bytes. A bot may add to a file that came larger than its scratch limit."""
        self._free = disk.free(scratch)
        self._has_run = False
        self._weighing_due = _after_a_rest(started)

    def inspect(self, pid: int) -> Cause | None:
        processes = self._holdings(pid)
        shared = self._shared if self._shared and _maps_shared_memory(processes) else 0
        if self._is_past_memory(processes, shared):
            return Cause.MEMORY
        if sum(process.threads for process in processes) > self._threads:
            return Cause.THREADS
        self._has_run = True
        return None

    def weigh_if_due(self, pid: int) -> Cause | None:
        """Weigh a bot of many files seldom, but at once if the disk has lost what it had spare."""
        if not self._has_run:
            return None
        is_due = self._building or time.monotonic() >= self._weighing_due
        if is_due or disk.lost(self._free, disk.free(self.written[0])) > self._spare:
            return self.weigh(pid)
        return None

    def weigh(self, pid: int) -> Cause | None:
        started = time.thread_time()
        self._has_run, self._free = False, disk.free(self.written[0])
        paths = [process.path for process in self._holdings(pid)]
        self._spare = self._room - disk.weigh(self.written, paths, self._room)
        self._weighing_due = _after_a_rest(started)
        return Cause.SCRATCH if self._spare < 0 else None

    def consider(self, pid: int, question: Question) -> Cause | None:
        processes = self._holdings(pid)
        threads = sum(process.threads for process in processes)
        if question.call != "mmap":
            return Cause.THREADS if threads >= self._threads else None
        _, size, _, flags, *_ = question.arguments
        if flags & _SHARED != _SHARED:
            return Cause.MEMORY  # the policy asks about no other mapping but an outsize one
        # Shared memory can be dropped from the resident set and still be held, so we count all
        # that was asked for, until we can be sure that all of it has been given back.
        if threads == 1 and not _maps_shared_memory(processes):
            self._shared = 0
        self._shared += size
        return Cause.MEMORY if self._is_past_memory(processes, self._shared) else None

    def _holdings(self, pid: int) -> list[procfs.Holdings]:
        return [procfs.holdings(each) for each in (procfs.group(pid) if self._building else [pid])]

    def _is_past_memory(self, processes: list[procfs.Holdings], shared: int) -> bool:
        out_of_sight = max(0, shared - sum(process.shared for process in processes))
        held = sum(process.memory for process in processes) + out_of_sight
        self.peak_memory = max([self.peak_memory, held, *(process.peak for process in processes)])
        return self.peak_memory > self._memory


def _after_a_rest(started: float) -> float:
    """When to weigh again, for weighing to take a hundredth of the core that the bot runs on."""
    return time.monotonic() + 100 * (time.thread_time() - started)


def _maps_shared_memory(processes: list[procfs.Holdings]) -> bool:
    try:
        return any(b"/dev/zero" in procfs.read(f"{process.path}/maps") for process in processes)
    except PermissionError:  # it has run a file that cannot be read, which shuts us out
        return True
