"""Starts programs under a warden on this machine."""

import os
import signal
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from sandbox import priority
from sandbox.interface import (
    BuildResult,
    Cause,
    Ending,
    Limits,
    Process,
    Program,
    Sandbox,
    SandboxError,
    Usage,
)
from sandbox.native.channel import Channel
from sandbox.native.grants import grants
from sandbox.output import run_to_end, tidied
from sandbox.pipes import PipedProcess, Pipes, plumb
from sandbox.scratch import reap_scratch
from sandbox.warden import landlock
from sandbox.warden.messages import Order
from sandbox.warden.syscalls import architecture


class Native(Sandbox):
    name = "native"
    confines = True

    def __init__(self, private: Iterable[Path] = ()) -> None:
        architecture()
        if not landlock.version():
            raise SandboxError(
                "The native sandbox needs Landlock, which is missing or switched off here. It "
                "takes Linux 5.13 or later, with `landlock` in the kernel's `lsm=` boot option, "
                "and in a container a seccomp profile that allows it."
            )
        self._private = tuple(path.resolve() for path in private)
        self._cgroup: str | None = None
        self._no_cgroup = "No cgroup: set SNOWPIT_CGROUP for a hard cap on memory"
        if setting := os.environ.get("SNOWPIT_CGROUP"):
            self._take_cgroup(setting)
        reap_scratch()

    def _take_cgroup(self, setting: str) -> None:
        """The warden holds a program to its memory without one."""
        import logging  # few set the variable, and every command would wait for these

        from sandbox.native.delegation import ready_cgroup

        try:
            self._cgroup = ready_cgroup(setting)
        except SandboxError as error:
            self._no_cgroup = f"No cgroup, though SNOWPIT_CGROUP is set. {error}"
            logging.getLogger(__name__).warning(self._no_cgroup)

    def protections(self) -> tuple[str, ...]:
        return (
            f"Files: Landlock, version {landlock.version()}",
            "Network, signals and processes: a seccomp allow-list, and no capabilities",
            "Memory, threads and scratch space: a warden for each program, and rlimits",
            f"Memory, by the kernel too: cgroups in {self._cgroup}"
            if self._cgroup
            else self._no_cgroup,
        )

    def start(self, program: Program, limits: Limits) -> Process:
        return self._start(program, limits, building=False)

    def build(self, program: Program, limits: Limits, seconds: float) -> BuildResult:
        process = self._start(program, limits, building=True)
        return tidied(run_to_end(process, seconds), program.folder)

    def _start(self, program: Program, limits: Limits, building: bool) -> Process:
        try:
            order = Order(
                list(program.command),
                str(program.folder.resolve()),
                dict(program.environment),
                limits,
                building,
                cores=sorted(os.sched_getaffinity(0)),
                grants=grants(program, self._private, building),
                scratch_parent=tempfile.gettempdir(),
                cgroup=self._cgroup,
                nice=priority.niceness(),
                copy_without=None if building else list(map(str, self._private)),
            )
            return _launch(program, order)
        except OSError as error:
            raise SandboxError(f"The native sandbox cannot start a program: {error}.") from error


class _NativeProcess(PipedProcess):
    def __init__(self, program: Program, pid: int, pipes: Pipes, channel: Channel) -> None:
        super().__init__(program, pid, pipes)
        self._channel = channel

    def _finish(self) -> tuple[Ending, Usage]:
        report = self._channel.finish()
        if report.ending == Ending(Cause.SIGNAL, signal.SIGKILL):
            raise SandboxError("A program was killed from outside, perhaps for the host's memory.")
        self.refusals = report.refusals
        # Our own account of its waiting has been sampled more often than the warden's.
        return report.ending, replace(report.usage, waiting_ns=self._final.waiting_ns)


def _launch(program: Program, order: Order) -> Process:
    with ExitStack() as on_failure, ExitStack() as always:
        ours, theirs = plumb(with_input=not order.building)
        for our_end, its_end in zip(ours, theirs, strict=True):
            on_failure.callback(os.close, our_end)
            always.callback(os.close, its_end)
        channel = Channel()
        on_failure.callback(channel.close)
        process = _NativeProcess(program, channel.start(order, theirs), Pipes(*ours), channel)
        on_failure.pop_all()
    return process
