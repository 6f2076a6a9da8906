"""What we read of the API's answers. Other fields are ignored."""

from typing import Generic, TypeVar

from msgspec import Struct

from arena.intake import IntakeLimits

Row = TypeVar("Row")


class Page(Struct, Generic[Row]):
    results: list[Row]
    next: str | None = None


class Problem(Struct):
    message: str


class Failure(Struct):
    error: Problem


class Quotas(Struct):
    upload_mb: int
    # An older site does not give these.
    unpacked_mb: int = IntakeLimits.unpacked_mb
    upload_files: int = IntakeLimits.files

    @property
    def limits(self) -> IntakeLimits:
        return IntakeLimits(self.upload_mb, self.unpacked_mb, self.upload_files)


class Account(Struct):
    name: str
    quotas: Quotas


class Version(Struct):
    version: str


class Offer(Struct):
    """A language that the site runs."""

    id: str
    title: str
    version: str
    entries: tuple[str, ...]
    build: tuple[str, ...]
    packages: tuple[str, ...]
    suffixes: tuple[str, ...] = ()
    modules: tuple[str, ...] | None = None


class Ladder(Struct):
    slug: str
    game: str
    variant: str
    players: int
    startup_ms: int
    game_ms: int
    increment_ms: int
    memory_mb: int


class Team(Struct):
    id: int
    name: str


class Bot(Struct):
    id: int
    name: str
    ladder: str
    status: str
    owner: str = ""


class Wait(Struct):
    reason: str
    seconds: float | None = None


class Submission(Struct):
    id: int
    name: str
    owner: str
    ladder: str
    version: int
    status: str
    stage: str
    page: str
    reason: str | None = None
    wait: Wait | None = None
    set_aside: str | None = None


class Standing(Struct):
    rank: int
    submission: int
    rating: float
    interval: tuple[float, float] | None
    games: int
    provisional: bool
    bot: str = ""


class Seat(Struct):
    entrant: int
    bot: str
    submission: int
    bot_id: int = 0
    records_pruned: bool = False


class GameResult(Struct):
    seating: list[int]


class Match(Struct):
    id: int
    status: str
    game: str
    seats: list[Seat]
    replays: list[str]
    startup_ms: int
    game_ms: int
    increment_ms: int
    memory_mb: int
    results: list[GameResult] = []
    """A list of matches leaves these out."""
