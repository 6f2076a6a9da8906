"""What a worker tells a warden, and what it hears back."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

from sandbox.interface import Cause, Ending, Limits, Program, Refusal, Usage, Wall


class Access(StrEnum):
    LIST = "list"
    READ = "read"
    WRITE = "write"


@dataclass(frozen=True)
class Order:
    command: list[str]
    folder: str
    environment: dict[str, str]
    limits: Limits
    building: bool
    cores: list[int]
    """Empty for any."""
    grants: list[tuple[str, Access]] | None = None
    """All that it may open, besides its scratch folders. None where a container is the wall."""
    scratch_parent: str | None = None
    cgroup: str | None = None
    nice: int = 0
    copy_without: list[str] | None = None
    """If given, it works in a copy of `folder` that lacks these paths. A container has its own."""

    def command_with(self, scratch: Path) -> list[str]:
        return Program(tuple(self.command), Path(self.folder)).command_with(scratch)

    def encode(self) -> bytes:
        return json.dumps(vars(self) | {"limits": vars(self.limits)}).encode()

    @classmethod
    def decode(cls, data: bytes) -> Self:
        fields = json.loads(data)
        return cls(**fields | {"limits": Limits(**fields["limits"])})


@dataclass(frozen=True)
class Report:
    ending: Ending
    usage: Usage
    refusals: tuple[Refusal, ...] = ()

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def decode(cls, data: bytes) -> Self:
        fields = json.loads(data)
        ending = Ending(Cause(fields["ending"]["cause"]), fields["ending"]["code"])
        refusals = (Refusal(**each | {"wall": Wall(each["wall"])}) for each in fields["refusals"])
        return cls(ending, Usage(**fields["usage"]), tuple(refusals))
