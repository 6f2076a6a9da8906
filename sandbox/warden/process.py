"""One confined program, from fork to clean-up, as its warden sees it."""

import errno
import os
import resource
import select
import signal
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from sandbox import priority, procfs
from sandbox.folders import walk
from sandbox.interface import Cause, Ending, SandboxError, Wall
from sandbox.scratch import Scratch, is_executable
from sandbox.warden import confine, disk, policy, seccomp
from sandbox.warden.cgroup import Cgroup
from sandbox.warden.limits import LimitWatcher
from sandbox.warden.messages import Access, Order, Report
from sandbox.warden.refusals import Refusals
from sandbox.warden.syscalls import Prctl, call, pidfd_open

PERIOD = 0.025
"""Seconds between looks at a program that is using the CPU."""


class ConfinedProcess:
    """Forks and confines a program. Make it only in a process with no other thread or child.

    It closes `streams`, and removes `scratch` when it is done.
    """

    def __init__(self, order: Order, streams: Sequence[int], scratch: Scratch) -> None:
        self._order = order
        self._broken: Cause | None = None
        if order.cores:
            with suppress(OSError):  # a container's host may have other cores than the worker's
                os.sched_setaffinity(0, order.cores)
        priority.lower(order.nice)
        priority.lower_session(order.nice)  # the launcher's, so the next warden can try again
        call("prctl", Prctl.SET_CHILD_SUBREAPER, 1)  # a build's orphans come to us
        call("prctl", Prctl.SET_DUMPABLE, 0)  # shuts the program out of our memory and descriptors
        with ExitStack() as cleanup:
            cleanup.callback(scratch.remove)
            self._cgroup = Cgroup(order.cgroup, order.limits) if order.cgroup else None
            if self._cgroup:
                cleanup.callback(self._cgroup.remove)
            if order.copy_without is not None:
                order = _in_a_copy(order, scratch)
            self._watch = LimitWatcher(order, scratch.path)
            self._refusals = Refusals(order, scratch.path)
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            self.pid = os.fork()
            if self.pid == 0:
                confine.become(order, scratch.path, self._watch.largest_file, streams, theirs)
            cleanup.callback(self._reap)
            for descriptor in (theirs.detach(), *streams):
                os.close(descriptor)
            if self._cgroup:
                self._cgroup.add(self.pid)
            self._listener = _await_exec(ours)
            self.exited = pidfd_open(self.pid)
            self.meter = procfs.Meter(self.pid)
            self._cleanup = cleanup.pop_all()

    def guard(self, *until: int) -> None:
        """Hold the program to its limits until one of these descriptors can be read."""
        poller = select.poll()
        for descriptor in (self._listener, self.exited, *until):
            poller.register(descriptor, select.POLLIN)
        due, seen_ns = 0.0, -1
        while True:
            for descriptor, event in poller.poll(max(0, due - time.monotonic()) * 1000):
                if descriptor in until:
                    return
                if descriptor == self._listener and event & select.POLLIN:
                    self._answer()
                else:
                    poller.unregister(descriptor)
                    if descriptor == self.exited:
                        self._kill()  # whatever a build has left running
            if time.monotonic() >= due:
                # Without the CPU it can have taken nothing more. A build's children are not on
                # its clock.
                if (cpu_ns := self.meter.cpu_ns()) != seen_ns or self._order.building:
                    seen_ns = cpu_ns
                    self._enforce(self._broken or self._watch.inspect(self.pid))
                self._enforce(self._broken or self._watch.weigh_if_due(self.pid))
                due = time.monotonic() + PERIOD

    def finish(self) -> Report:
        """Kill what still runs and clean up. Until now the pid has been the program's alone."""
        with self._cleanup:
            running = not procfs.is_ready(self.exited)
            self.meter.usage()
            broken = self._broken or self._watch.inspect(self.pid)
            if not running:  # it may have died of a file that it could not make any larger
                broken = broken or self._watch.weigh(self.pid)
            self._kill()
            os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOWAIT)
            usage = self.meter.usage()
            _, status, account = os.wait4(self.pid, 0)
            peak = max(usage.peak_memory, self._watch.peak_memory, _final_peak(account))
            if peak > self._order.limits.memory_mb << 20 or self._is_out_of_cgroup():
                broken = broken or Cause.MEMORY
        ending = Ending.of_status(os.waitstatus_to_exitcode(status))
        if broken:
            ending = Ending(broken)
        elif running and ending == Ending(Cause.SIGNAL, signal.SIGKILL):
            ending = Ending(Cause.STOPPED)
        usage = replace(usage, peak_memory=peak, runnable=False)
        return Report(ending, usage, tuple(self._refusals.latest))

    def _is_out_of_cgroup(self) -> bool:
        return self._cgroup is not None and self._cgroup.has_killed()

    def _answer(self) -> None:
        if not (question := seccomp.hear(self._listener)):
            return
        if question.call in ("open", "openat"):
            self._refusals.see_open(question, self.meter.cpu_ns())
            seccomp.permit(self._listener, question)
        elif question.call == "fchmod":
            disk.make_readable(
                f"/proc/{question.thread}", question.arguments[0], self._watch.written
            )
            seccomp.answer(self._listener, question, 0)
        elif policy.is_a_matter_of_limits(self._order, question):
            self._enforce(self._broken or self._watch.consider(self.pid, question))
            if not self._broken:
                seccomp.permit(self._listener, question)
        else:
            wall = Wall.NETWORK if question.call == "socket" else Wall.PROCESSES
            self._refusals.add(wall, self.meter.cpu_ns())
            seccomp.answer(self._listener, question, errno.EPERM)

    def _enforce(self, broken: Cause | None) -> None:
        if broken:
            self._broken = broken
            self._kill()

    def _kill(self) -> None:
        # The policy lets nothing leave the process group.
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)

    def _reap(self) -> None:
        with suppress(ChildProcessError):
            if os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None:
                os.kill(self.pid, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                os.wait()


def _in_a_copy(order: Order, scratch: Scratch) -> Order:
    """The order, moved to a copy of its folder, where it may run only the files it came with."""
    try:
        copy = scratch.copy_of(Path(order.folder), order.copy_without or ())
    except OSError as error:
        raise SandboxError(
            f"Cannot copy a bot's files to {scratch.path.parent}: {error.strerror}."
        ) from error
    programs = [
        entry.path for entry in walk(copy) if is_executable(entry.stat(follow_symlinks=False))
    ]
    own = [(str(copy), Access.WRITE), *((path, Access.READ) for path in programs)]
    return replace(order, folder=str(copy), grants=[*(order.grants or ()), *own])


def _await_exec(child: socket.socket) -> int:
    """Wait for the child to exec, and return the descriptor on which its filter asks questions."""
    with child:
        message, descriptors, _, _ = socket.recv_fds(child, 4096, 8)
        problem = child.recv(4096) if descriptors else message or b"The program was killed early."
    if problem:
        raise SandboxError(problem.decode(errors="replace"))
    return descriptors[0]


def _final_peak(account: resource.struct_rusage) -> int:
    """Its peak memory. Linux's figure includes the time before exec, when it was a copy of us."""
    ours = procfs.holdings(os.getpid()).peak
    return peak if (peak := account.ru_maxrss << 10) > 2 * ours else 0
