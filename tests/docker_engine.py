"""A private Docker engine, and the bots' image in it. It touches no engine that the machine runs.

The image is built from deploy/sandbox/Dockerfile on a base made by mmdebstrap, so no registry is
needed. It stays in the engine's store, in the user's cache, until the Dockerfile changes.
"""

import fcntl
import hashlib
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import docker
import psutil
import pytest

from arena.languages import requirements
from sandbox.docker.image import DOCKERFILE, build_image
from tests.processes import alive
from tests.running_site import eventually
from tests.services import absent

BASE = "snowpit-test-base"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "snowpit", "test-engine")
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
# Test runs share one engine, since a store serves one at a time. Socket paths must be short.
RUN = Path(tempfile.gettempdir(), f"snowpit-engine-{hashlib.sha256(bytes(CACHE)).hexdigest()[:8]}")


class Engine:
    def __init__(self, store, run):
        self.store, self.run = store, run
        self.host = f"unix://{run}/docker.sock"

    def client(self):
        return docker.DockerClient(self.host, timeout=600)

    def answers(self):
        try:
            return self.client().ping()
        except (docker.errors.DockerException, OSError):
            return False

    def start(self, with_networks=False):
        """Only in a network namespace of its own may it have networks."""
        no_networks = ("--iptables=false", "--ip-forward=false", "--ip-masq=false", "--bridge=none")
        dockerd = shutil.which("dockerd", path=f"{os.environ['PATH']}:/usr/sbin")
        if dockerd is None:
            absent("dockerd is not installed; it comes with docker.io")
        self.run.mkdir(mode=0o700, exist_ok=True)
        (self.run / "daemon.json").write_text("{}")
        with (self.run / "log").open("w") as log:
            daemon = subprocess.Popen(
                [
                    *(dockerd, *(() if with_networks else no_networks)),
                    *(f"--data-root={self.store}", f"--host={self.host}"),
                    *(f"--exec-root={self.run}/exec", f"--pidfile={self.run}/pid"),
                    f"--config-file={self.run}/daemon.json",
                    f"--containerd-namespace={self.run.name}",
                ],
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + 90
        while not self.answers():
            if daemon.poll() is not None or time.monotonic() > deadline:
                daemon.kill()
                log = (self.run / "log").read_text()[-500:]
                pytest.skip(f"DOCKER IS NOT TESTED: no engine will start here: {log}")
            time.sleep(0.1)

    def daemon(self):
        process = psutil.Process(int((self.run / "pid").read_text()))
        assert f"--host={self.host}" in process.cmdline()
        return process

    def kill(self):
        daemon = self.daemon()
        containerd = daemon.children()
        daemon.kill()
        psutil.wait_procs([daemon], timeout=60)
        psutil.wait_procs(containerd, timeout=5)
        for pid_file in (self.run / "pid", self.run / "exec/containerd/containerd.pid"):
            pid_file.unlink(missing_ok=True)

    def stop(self):
        with suppress(FileNotFoundError, psutil.NoSuchProcess):
            daemon = self.daemon()
            daemon.send_signal(signal.SIGTERM)
            eventually(lambda: not alive(daemon), "the engine to stop", seconds=60)


@contextmanager
def shared_engine():
    """Running, and stopped by the last test run to leave."""
    if os.geteuid() != 0:
        pytest.skip("DOCKER IS NOT TESTED: only root can start a private engine")
    CACHE.mkdir(parents=True, exist_ok=True)
    engine = Engine(CACHE / "store", RUN)
    with (CACHE / "users").open("w") as users:
        with _alone():
            fcntl.flock(users, fcntl.LOCK_SH)
            if not engine.answers():
                engine.start()
        try:
            yield engine
        finally:
            with _alone(), suppress(BlockingIOError):
                fcntl.flock(users, fcntl.LOCK_UN)
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                engine.stop()


@contextmanager
def spare_engine():
    """An empty one, in memory, for a test to kill."""
    with tempfile.TemporaryDirectory(prefix="snowpit-") as folder:
        subprocess.run(["mount", "-t", "tmpfs", "spare-engine", folder], check=True)
        engine = Engine(Path(folder, "store"), Path(folder))
        try:
            engine.start()
            yield engine
            if not engine.answers():
                engine.start()  # only an engine can take down the containers that it left
        finally:
            engine.stop()
            subprocess.run(["umount", "--lazy", folder], check=True)


def environment(engine, *, every_language=True):
    """The variables that lead `open_sandbox("docker")` to this engine, with the image built."""
    packages, steps = requirements(), DOCKERFILE.read_text()
    if not every_language:  # the others' tools take five minutes
        steps = steps[: steps.index("# The Java")] + steps[steps.index("ARG PYTHON_PACKAGES") :]
    digest = hashlib.sha256(f"{steps}{packages!r}".encode()).hexdigest()
    variables = {"DOCKER_HOST": engine.host, "SNOWPIT_IMAGE": f"snowpit-test:{digest[:12]}"}
    with _alone(), using(variables):
        images = engine.client().images
        if not images.list(variables["SNOWPIT_IMAGE"]):
            if not images.list(BASE):
                import_base(engine)
            with tempfile.TemporaryDirectory() as folder:
                (file := Path(folder, "Dockerfile")).write_text(steps)
                with patch("sandbox.docker.image.DOCKERFILE", file):
                    print(*build_image(packages, base=BASE, network="host"), sep="")
    return variables


@contextmanager
def using(variables):
    with patch.dict(os.environ, variables):
        for name in ("DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH", "DOCKER_CONTEXT"):
            os.environ.pop(name, None)
        yield


def import_base(engine):
    """Debian with Python and pip, which trusts the certificates that this machine trusts."""
    if not shutil.which("mmdebstrap"):
        absent("mmdebstrap is not installed")
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "base.tar")
        subprocess.run(
            [
                *("mmdebstrap", "--quiet", "--variant=apt", "--include=python3,python3-pip"),
                *(
                    f"--customize-hook=upload {CERTIFICATES} {CERTIFICATES}.host",
                    "bookworm",
                    archive,
                ),
            ],
            check=True,
        )
        changes = [f"ENV PIP_CERT={CERTIFICATES}.host"]
        engine.client().api.import_image_from_file(str(archive), repository=BASE, changes=changes)


@contextmanager
def _alone():
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


if __name__ == "__main__":
    with shared_engine() as running:
        environment(running, every_language=False)
