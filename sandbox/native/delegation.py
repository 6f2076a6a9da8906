"""Readies the cgroup that SNOWPIT_CGROUP names, so that each program can have one under it."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from sandbox.interface import Limits, SandboxError
from sandbox.warden.cgroup import Cgroup

OWN = "own"
_ROOT = Path("/sys/fs/cgroup")
_LEAF = "worker"


def ready_cgroup(setting: str) -> str:
    """Its folder, once a process has been moved there. Raises SandboxError, with the cause."""
    try:
        parent = _own_cgroup() if setting == OWN else Path(setting)
        if (parent / "cgroup.subtree_control").exists():
            hand_down("memory", parent, is_ours=parent == _own_cgroup())
    except OSError as error:
        raise SandboxError(f"{error.filename} cannot be used ({error.strerror}).") from error
    _try_moving(parent)
    return str(parent)


def hand_down(controller: str, parent: Path, *, is_ours: bool) -> None:
    """On version 2, only a cgroup with no process of its own gives its children a controller."""
    if controller in (parent / "cgroup.subtree_control").read_text().split():
        return
    if controller not in (parent / "cgroup.controllers").read_text().split():
        raise SandboxError(f"{parent} has not been given the {controller} controller.")
    if is_ours:
        (parent / _LEAF).mkdir(exist_ok=True)
        for pid in (parent / "cgroup.procs").read_text().split():
            with suppress(ProcessLookupError):
                (parent / _LEAF / "cgroup.procs").write_text(pid)
    with (parent / "cgroup.subtree_control").open("wb", buffering=0) as controls:
        try:
            controls.write(f"+{controller}".encode())
        except OSError as error:
            raise SandboxError(f"{parent} cannot hand it down ({error.strerror}).") from error


def _own_cgroup() -> Path:
    listed = Path("/proc/self/cgroup").read_text()
    if old := re.search(r"(?m)^\d+:memory:/(.*)", listed):
        return _ROOT / "memory" / old[1]
    path = _ROOT / listed.partition("0::/")[2].strip()
    return path.parent if path.name == _LEAF else path


def _try_moving(parent: Path) -> None:
    """Version 2 also asks for the right to write to the cgroup that holds both ends of a move."""
    cgroup, idler = Cgroup(str(parent), Limits()), [sys.executable, "-I", "-S", "-c", "input()"]
    try:
        with subprocess.Popen(idler, stdin=subprocess.PIPE) as process:
            try:
                cgroup.add(process.pid)
            finally:
                process.kill()
    except OSError as error:
        raise SandboxError(
            f"No process of ours can be moved to {parent} ({error.strerror}). Start the worker "
            f"in a delegated cgroup, with SNOWPIT_CGROUP={OWN}."
        ) from error
    finally:
        cgroup.remove()
