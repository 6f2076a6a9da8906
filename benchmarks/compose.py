"""Runs deploy/compose.yaml as docs/deploying.md says to: python -m benchmarks.compose

It starts the first release, upgrades it to this one, backs up, loses everything and restores.
It needs root, docker.io, mmdebstrap and conda-forge's docker-compose in .tools/compose.

The engine is a private one, and the site runs in a network namespace that has only loopback.
Debian's packages stand in for the images of Python, PostgreSQL, Redis and Caddy.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.composed_site import ComposedSite
from tests.docker_engine import BASE, CACHE, Engine, import_base

CHECKOUT = Path(__file__).parents[1]
FIRST_RELEASE = "1eecca5"
PYTHON = "python:3.11-slim-bookworm"
STAND_INS = Path(__file__).with_name("compose_stand_ins")


@contextmanager
def running_engine(*, with_networks: bool) -> Iterator[Engine]:
    with tempfile.TemporaryDirectory(prefix="snowpit-") as run:
        engine = Engine(CACHE / "compose-store", Path(run))
        try:
            engine.start(with_networks=with_networks)
            os.environ["DOCKER_HOST"] = engine.host
            yield engine
        finally:
            engine.stop()
            subprocess.run(
                ["umount", f"{run}/exec/netns/default"], capture_output=True, check=False
            )


def build(tag: str, base: str, context: Path, *options: str | Path) -> None:
    print(f"Building {tag}", flush=True)
    docker = ["docker", "build", "--quiet", "--network=host", f"--build-arg=BASE={base}"]
    subprocess.run([*docker, f"--tag={tag}", *options, context], check=True)


def build_images(first: Path) -> None:
    with running_engine(with_networks=False) as engine:
        if not engine.client().images.list(BASE):
            import_base(engine)
        for tag in ("redis:7", "caddy:2", "postgres:17", PYTHON):
            build(tag, BASE, STAND_INS, f"--target={tag.partition(':')[0]}")
        for tag, source in (("snowpit:first", first), ("snowpit:today", CHECKOUT)):
            build(tag, PYTHON, source, "--file", source / "deploy/Dockerfile")


def go_through(first: Path) -> None:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with running_engine(with_networks=True), ComposedSite(first / "site") as site:
        site.install("snowpit:first", first / "deploy")
        site.compose("up", "-d")
        token = site.manage("adduser", "ada", "--staff").split()[-1]
        site.rate(token, "before")

        site.back_up("before.zip")
        site.install("snowpit:today", CHECKOUT / "deploy")
        site.compose("stop", "site", "scheduler", "worker")
        site.compose("up", "-d")
        games = site.games_of("before")
        assert games, "the upgrade lost a rating"
        site.rate(token, "after")
        site.check_cores()
        site.check_monitoring(token)
        site.check_addresses()
        site.check_an_idle_connection()

        site.back_up("site.zip")
        for backup, bots in (("site.zip", ["before", "after"]), ("before.zip", ["before"])):
            site.compose("down", "--volumes")
            site.compose("run", "--rm", "-T", "restore", given=(site.folder / backup).read_bytes())
            site.compose("up", "-d")
            assert all(map(site.games_of, bots)), f"{backup} lost a rating"
            site.check_a_replay()
            site.rate(token, "restored")
    print("All is well.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", action="store_true", help="use the last run's images")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        go_through(options.inside)
        return
    with tempfile.TemporaryDirectory() as first:
        tar = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "x"], input=tar, cwd=first, check=True)
        if not options.built:
            build_images(Path(first))
        again = [sys.executable, "-u", "-m", "benchmarks.compose", "--inside", first]
        sys.exit(subprocess.run(["unshare", "--net", *again], check=False).returncode)


if __name__ == "__main__":
    main()
