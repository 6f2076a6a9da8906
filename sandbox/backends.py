"""Chooses a back end, by trying it."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from sandbox.interface import Sandbox, SandboxError

BACK_ENDS = ("native", "docker", "none")


def open_sandbox(name: str, private: Iterable[Path] = ()) -> Sandbox:
    """The back end called `name`, or for "auto" the first that confines and works here.

    No program can read the `private` folders, or the one in $SNOWPIT_DATA, even if they lie among
    the system's libraries. Raises SandboxError, saying what is missing and how to get it.
    """
    # Back ends are imported on demand: each needs modules that some systems lack.
    match name:
        case "none":
            from sandbox.unconfined import Unconfined

            return Unconfined()
        case "native":
            return _probed(_open_native(private))
        case "docker":
            from sandbox.docker.backend import Docker

            return _probed(Docker())
        case "auto":
            return _open_any(private)
    raise SandboxError(f"There is no sandbox called {name!r}. Try auto, {', '.join(BACK_ENDS)}.")


def _open_native(private: Iterable[Path]) -> Sandbox:
    if sys.platform != "linux":
        raise SandboxError("The native sandbox needs Linux. Use the docker sandbox on this system.")
    from sandbox.native.backend import Native

    data = os.environ.get("SNOWPIT_DATA")
    return Native([*private, Path(data)] if data else private)


def _probed(sandbox: Sandbox) -> Sandbox:
    from sandbox.probe import probe

    probe(sandbox)
    return sandbox


def _open_any(private: Iterable[Path]) -> Sandbox:
    problems = []
    for name in ("native", "docker"):
        try:
            return open_sandbox(name, private)
        except SandboxError as error:
            problems.append(str(error))
    raise SandboxError(" ".join(["No sandbox works on this machine.", *problems]))
