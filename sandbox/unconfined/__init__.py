"""The `none` back end: your own programs on your own machine, with clocks but no walls.

It stops a program that it finds past its memory while waiting for it, to spare the machine.
It holds no other limit.
"""

import os
import subprocess
import sys
import threading
from dataclasses import replace

from sandbox.interface import BuildResult, Limits, Process, Program, Sandbox, SandboxError
from sandbox.output import run_to_end, tidied
from sandbox.scratch import Scratch, reap_scratch

# A fork while another thread copies an executable would keep it open, and so unfit to run.
_starting = threading.Lock()


class Unconfined(Sandbox):
    """Runs programs unconfined. `portable`, or $SNOWPIT_PORTABLE, avoids Linux's own calls."""

    name = "none"
    confines = False

    def __init__(self, portable: bool = False) -> None:
        self._portable = (
            portable or sys.platform != "linux" or bool(os.environ.get("SNOWPIT_PORTABLE"))
        )
        reap_scratch()

    def start(self, program: Program, limits: Limits) -> Process:
        return self._start(program, limits, building=False)

    def build(self, program: Program, limits: Limits, seconds: float) -> BuildResult:
        process = self._start(program, limits, building=True)
        return tidied(run_to_end(process, seconds), program.folder)

    def _start(self, program: Program, limits: Limits, building: bool) -> Process:
        scratch = Scratch()
        try:
            with _starting:
                if program.in_a_copy and not building:
                    program = replace(program, folder=scratch.copy_of(program.folder.resolve()))
                child = _spawn(program, scratch, with_input=not building)
        except OSError as error:
            scratch.remove()
            raise SandboxError(f"Cannot run {program.command[0]}: {error.strerror}.") from error
        if self._portable:
            from sandbox.unconfined.portable import PortableProcess

            return PortableProcess(program, limits, child, scratch)
        from sandbox.unconfined.linux import LinuxProcess

        return LinuxProcess(program, limits, child, scratch)


def _spawn(program: Program, scratch: Scratch, with_input: bool) -> subprocess.Popen[bytes]:
    tool, *arguments = program.command_with(scratch.path)
    if tool.startswith("./"):  # Windows would look in our working folder, not in the child's
        tool = str(program.folder.absolute() / tool)
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch.path))
    # That variable would hide a missing flush until the bot had been uploaded.
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    return subprocess.Popen(
        [tool, *arguments],
        cwd=program.folder,
        env={**inherited, **temporary, **program.environment},
        bufsize=0,
        stdin=subprocess.PIPE if with_input else subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,  # not a session, whose priority would start afresh
    )
