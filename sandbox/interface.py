"""What every back end offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import ClassVar


class SandboxError(Exception):
    """The sandbox itself failed. This is never the program's doing."""


@dataclass(frozen=True)
class Program:
    """A command, run in `folder`, which holds the program's own files."""

    command: tuple[str, ...]
    folder: Path
    runtime: tuple[Path, ...] = ()
    """What else on this machine it may read: its interpreter, its libraries."""
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Limits:
    memory_mb: int = 512
    threads: int = 64
    scratch_mb: int = 64


class Cause(StrEnum):
    """Why a program ended."""

    EXITED = "exited"
    SIGNAL = "signal"
    STOPPED = "stopped"
    TIME = "time"
    MEMORY = "memory"
    THREADS = "threads"
    SCRATCH = "scratch"


@dataclass(frozen=True)
class Ending:
    cause: Cause
    code: int = 0
    """The exit status, or the signal's number."""


@dataclass(frozen=True)
class Usage:
    cpu_ns: int
    waiting_ns: int
    """Time spent runnable, but without a core."""
    peak_memory: int
    """In bytes."""
    runnable: bool
    """Whether it is running or waiting for a core right now, rather than asleep."""


@dataclass(frozen=True)
class BuildResult:
    ending: Ending
    output: str
    """Both streams, capped."""


class Process(ABC):
    """A running bot. No method waits for it longer than it was asked to."""

    @abstractmethod
    def send(self, data: bytes) -> None:
        """Queue `data` for standard input. What the pipe will not take goes during `receive`."""

    @abstractmethod
    def receive(self, timeout: float) -> tuple[bytes, bytes] | None:
        """What came on standard output and standard error, waiting at most `timeout` seconds.

        Both may be empty, and each is of bounded size. None means that the program has ended and
        all its output has been read.
        """

    @abstractmethod
    def cpu_ns(self) -> int:
        """CPU time so far, over all threads. Cheap enough to read at every move."""

    @abstractmethod
    def usage(self) -> Usage:
        """The full account, which costs more than `cpu_ns`. Both still answer after `stop`."""

    @abstractmethod
    def stop(self) -> Ending:
        """End the program if it still runs, and free all it held. Safe to call again."""


class Sandbox(ABC):
    name: ClassVar[str]
    confines: ClassVar[bool]

    @abstractmethod
    def start(self, program: Program, limits: Limits) -> Process:
        """Start a bot: it may start threads, read its folder, and write only to $TMPDIR."""

    @abstractmethod
    def build(self, program: Program, limits: Limits, seconds: float) -> BuildResult:
        """Run a compiler to its end: it may start processes, and write to its folder."""
