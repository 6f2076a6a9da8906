"""The Docker engine, and the containers that we make in it."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import docker
from docker.errors import APIError, DockerException, ImageNotFound

from sandbox import priority
from sandbox.interface import Limits, SandboxError

DEFAULT_IMAGE = "snowpit-sandbox"
LABEL = "snowpit.sandbox"
ROOT = "/box"
"""The only place in a container that can be written to. It is in memory."""

_NOBODY = 65534
_SUPERVISOR_MB, _SUPERVISOR_THREADS = 96, 16
_NEVER_STARTED_SECONDS = 600
_LOW_SHARES = 256


def image_name() -> str:
    return os.environ.get("SNOWPIT_IMAGE") or DEFAULT_IMAGE


@contextmanager
def our_error() -> Iterator[None]:
    """Turn any failure of the engine into a SandboxError, since it is never the program's doing."""
    try:
        yield
    except APIError as error:
        raise SandboxError(f"The Docker engine refused: {error.explanation}.") from error
    except (DockerException, OSError) as error:
        cause: BaseException = error
        while deeper := cause.__cause__ or cause.__context__:
            cause = deeper
        raise SandboxError(
            f"The Docker engine does not answer ({cause}). Start it, or set DOCKER_HOST, and see "
            "that this user may use it."
        ) from error


class Engine:
    """The Docker engine that DOCKER_HOST and its related variables name when this is made."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        self._settings = tuple(
            item for item in environment.items() if item[0].startswith("DOCKER_")
        )

    @property
    def api(self) -> docker.APIClient:
        return _connect(self._settings, os.getpid())

    def image_id(self, name: str) -> str:
        with our_error():
            try:
                return str(self.api.inspect_image(name)["Id"])
            except ImageNotFound:
                raise _no_image(name) from None

    def create(self, image: str, command: list[str], limits: Limits, files_size: int) -> str:
        # The warden holds the stated limits. These stand a little behind them, in case it cannot.
        room = files_size + ((limits.scratch_mb + 16) << 20)
        memory = room + ((limits.memory_mb + _SUPERVISOR_MB) << 20)
        config: dict[str, Any] = {
            "Image": image,
            "Entrypoint": command,
            "User": f"{_NOBODY}:{_NOBODY}",
            "Labels": {LABEL: ""},
            "StopSignal": "SIGKILL",  # there is nothing to save, so an engine need not wait
            # Input ends when we hang up or die, and the supervisor ends with it.
            **dict.fromkeys(("OpenStdin", "StdinOnce", "AttachStdin"), True),
            # This skips even the set-up of a loopback interface, which is slow.
            "NetworkDisabled": True,
            "HostConfig": {
                "NetworkMode": "none",
                "IpcMode": "none",
                "ReadonlyRootfs": True,
                "Tmpfs": {ROOT: f"exec,size={room},uid={_NOBODY},gid={_NOBODY}"},
                "CapDrop": ["ALL"],
                "SecurityOpt": ["no-new-privileges"],
                "Memory": memory,
                "MemorySwap": memory,
                "PidsLimit": limits.threads + _SUPERVISOR_THREADS,
                # A container is a cgroup, and a nice value counts only inside it. 0 is the usual.
                "CpuShares": _LOW_SHARES if priority.niceness() > 0 else 0,
                "LogConfig": {"Type": "none"},
                "Init": False,
            },
        }
        with our_error():
            try:
                return str(self.api.create_container_from_config(config)["Id"])
            except ImageNotFound:
                raise _no_image(image) from None

    def ran_out_of_memory(self, container: str) -> bool:
        """Whether the kernel killed anything in it for lack of memory. Ask before removing it."""
        with our_error():
            self.api.wait(container, timeout=30)
            return bool(self.api.inspect_container(container)["State"]["OOMKilled"])

    def remove(self, container: str) -> None:
        with suppress(DockerException, OSError):  # what stays is found by `reap`
            self.api.remove_container(container, force=True, v=True)

    def reap(self) -> None:
        """Remove the containers of workers that were killed before they could."""
        with our_error():
            for container in self.api.containers(all=True, filters={"label": LABEL}):
                old = time.time() - container["Created"] > _NEVER_STARTED_SECONDS
                state = container["State"]
                if state in ("exited", "dead") or (state == "created" and old):
                    self.remove(container["Id"])


@cache
def _connect(settings: tuple[tuple[str, str], ...], pid: int) -> docker.APIClient:
    """A client for each pid, since a forked child must not share its parent's connections."""
    # An empty mapping would mean this process's environment.
    api = docker.from_env(environment=dict(settings) or {"DOCKER_HOST": ""}, timeout=120).api
    # The SDK would keep an idle connection for each URL, and every container has its own.
    api.headers["Connection"] = "close"
    return api


def _no_image(name: str) -> SandboxError:
    return SandboxError(f"Docker has no image {name}. Build it with `snowpit image`.")
