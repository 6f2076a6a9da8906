"""Runs an untrusted program under limits. Knows no game and no Django.

    box = open_sandbox("auto")
    process = box.start(Program(("./bot",), folder), Limits())
    process.send(b"hello\\n")
    process.receive(timeout=1.0)
    process.stop()

Three back ends offer that interface. `native` and `docker` both put the program under a `warden`,
a small process that confines it, watches what it holds and cleans up after it; they differ in
where the warden runs. `unconfined` is for your own programs, and works on any system.
"""

from sandbox.backends import BACK_ENDS, open_sandbox
from sandbox.interface import (
    BuildResult,
    Cause,
    Ending,
    Limits,
    Process,
    Program,
    Refusal,
    Sandbox,
    SandboxError,
    Usage,
    Wall,
)

__all__ = [
    "BACK_ENDS",
    "BuildResult",
    "Cause",
    "Ending",
    "Limits",
    "Process",
    "Program",
    "Refusal",
    "Sandbox",
    "SandboxError",
    "Usage",
    "Wall",
    "open_sandbox",
]
