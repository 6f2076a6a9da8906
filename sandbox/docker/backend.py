"""Starts each program in a container of its own."""

import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from sandbox import priority
from sandbox.docker import files, payload
from sandbox.docker.engine import ROOT, Engine, image_name, our_error
from sandbox.docker.frames import Kind, frame
from sandbox.docker.process import ContainerProcess
from sandbox.docker.stream import Stream
from sandbox.folders import remove_tree
from sandbox.interface import BuildResult, Limits, Process, Program, Sandbox
from sandbox.output import run_to_end, tidied
from sandbox.warden.messages import Order


class Docker(Sandbox):
    name = "docker"
    confines = True
    image: str

    def __init__(self) -> None:
        self._engine = Engine()
        self._image_name = image_name()
        # By id, so that a rebuilt image never changes the tools under a running worker.
        self.image = self._engine.image_id(self._image_name)
        self._engine.reap()

    def protections(self) -> tuple[str, ...]:
        return (
            f"Files: a container of {self._image_name}, read-only, with nothing mounted",
            "Network, signals and processes: no network, no capabilities, a user that is not root, "
            "and a seccomp allow-list",
            "Memory, threads and scratch space: a warden for each program, and cgroups",
        )

    def start(self, program: Program, limits: Limits) -> Process:
        return self._start(program, limits, built=None)

    def build(self, program: Program, limits: Limits, seconds: float) -> BuildResult:
        # Received apart, so that a failure part-way leaves the sources as they were.
        with tempfile.TemporaryDirectory(prefix="snowpit-built-") as received:
            room = files.size(program.folder) + (2 * limits.scratch_mb << 20)
            process = self._start(program, limits, files.Unpacker(Path(received), room))
            result = run_to_end(process, seconds)
            if (built := Path(received, "built")).exists():
                _replace_contents(program.folder, built)
        # A tool's messages name the copy, which the caller has never heard of.
        output = result.output.replace(f"{ROOT}/bot/", f"{program.folder.resolve()}/")
        return tidied(BuildResult(result.ending, output), program.folder)

    def _start(self, program: Program, limits: Limits, built: files.Unpacker | None) -> Process:
        folders = {"bot": program.folder} | (
            {"library": program.library} if program.library else {}
        )
        size = len(payload.archive()) + sum(map(files.size, folders.values()))
        with ExitStack() as on_failure:
            container = self._engine.create(self.image, payload.command(), limits, size)
            on_failure.callback(self._engine.remove, container)
            stream = Stream(self._engine, container)
            on_failure.callback(stream.close)
            with our_error():
                self._engine.api.start(container)
            stream.deliver(payload.archive())
            for name, folder in folders.items():
                for piece in files.pack(folder, name):
                    stream.deliver(piece)
            stream.send(frame(Kind.ORDER, _order(program, limits, built is not None).encode()))
            on_failure.pop_all()
        return ContainerProcess(program, self._engine, container, stream, built)


def _order(program: Program, limits: Limits, building: bool) -> Order:
    def moved(text: str) -> str:
        return text.replace(str(program.library), f"{ROOT}/library") if program.library else text

    return Order(
        [moved(word) for word in program.command],
        f"{ROOT}/bot",
        {name: moved(value) for name, value in program.environment.items()},
        limits,
        building,
        cores=sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else [],
        scratch_parent=ROOT,
        nice=priority.niceness(),
    )


def _replace_contents(folder: Path, new: Path) -> None:
    for path in list(folder.iterdir()):
        if path.is_dir() and not path.is_symlink():
            remove_tree(path)
        else:
            path.unlink()
    for path in list(new.iterdir()):
        shutil.move(path, folder)
