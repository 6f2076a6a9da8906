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
    hidden: tuple[Path, ...] = ()
    """Folders whose files it may not read, although they lie inside its runtime."""
    library: Path | None = None
    """A folder of ours that it may read on every back end. One that cannot see this machine
    takes a copy, and puts the copy's path in the command and the environment."""
    out_of_memory: tuple[str, ...] = ()
    """What its runtime prints when it dies for want of memory, which then counts as the cause."""
    in_a_copy: bool = False
    """Whether `none` too starts each process in a copy of `folder`, as the others always do."""

    def command_with(self, scratch: Path) -> list[str]:
        """The command, with `=$TMPDIR` at an option's end filled in: Java heeds no variable."""
        return [
            word.removesuffix("$TMPDIR") + str(scratch) if word.endswith("=$TMPDIR") else word
            for word in self.command
        ]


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

    @classmethod
    def of_status(cls, status: int) -> "Ending":
        """From a status as `subprocess` gives it: negative for a signal."""
        return cls(Cause.SIGNAL, -status) if status < 0 else cls(Cause.EXITED, status)


class Wall(StrEnum):
    PROCESSES = "processes"
    NETWORK = "network"
    READING = "reading"
    WRITING = "writing"


@dataclass(frozen=True)
class Refusal:
    """Something that a bot tried and may not do. It may well have done without."""

    wall: Wall
    cpu_ns: int
    """When it last tried, on the bot's CPU clock."""
    path: str = ""
    times: int = 1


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

    refusals: tuple[Refusal, ...] = ()
    """The last few kinds, the latest last, once it has been stopped."""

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

    def end_input(self) -> bool:
        """Close standard input, and say whether it is worth waiting for the program to exit.

        It is not for a confined one, which can leave nothing behind.
        """
        return False

    @abstractmethod
    def stop(self) -> Ending:
        """End the program if it still runs, and free all it held. Safe to call again."""


class Sandbox(ABC):
    name: ClassVar[str]
    confines: ClassVar[bool]
    image: str | None = None
    """The id of the image whose tools it runs, or None if it runs this machine's own."""

    def protections(self) -> tuple[str, ...]:
        """What holds a program in, in words for an operator."""
        return ()

    @abstractmethod
    def start(self, program: Program, limits: Limits) -> Process:
        """Start a bot: it may start threads, and write to $TMPDIR and its copy of its folder."""

    @abstractmethod
    def build(self, program: Program, limits: Limits, seconds: float) -> BuildResult:
        """Run a compiler to its end: it may start processes, and write to its folder.

        Afterwards the folder holds only regular files and folders.
        """
