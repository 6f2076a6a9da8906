"""Runs an untrusted program under limits. Knows no game and no Django."""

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

__all__ = [
    "BuildResult",
    "Cause",
    "Ending",
    "Limits",
    "Process",
    "Program",
    "Sandbox",
    "SandboxError",
    "Usage",
]
