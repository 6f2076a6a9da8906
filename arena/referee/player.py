"""What the referee needs from whoever sits in a seat."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import msgspec

from arena.game_errors import FAILURES, Breakdown
from arena.games import Game
from arena.house import HouseBot
from arena.replay import FaultKind, Result
from arena.watchdog import PlaysHere


@dataclass(frozen=True)
class Allowance:
    """What a bot may use. The first three are CPU time."""

    startup_ms: int = 5000
    game_ms: int = 1000
    increment_ms: int = 20
    memory_mb: int = 512
    idle_ms: int = 3000
    """How much longer than its clock it may keep a game waiting without using the CPU."""
    line_kb: int = 1024
    output_kb: int = 64 * 1024
    """In one game, on both streams together."""
    log_kb: int = 16
    """How much of one game's output is kept for its owner."""


class Fault(Exception):
    """A bot's failure, which costs it this game."""

    def __init__(self, kind: FaultKind) -> None:
        super().__init__(kind)
        self.kind = kind


class HostStalled(Exception):
    """This machine could not give a bot a fair chance, so the match is void."""


class FaultReport(msgspec.Struct):
    kind: FaultKind
    step: int
    explanation: str
    advice: str
    sent: str
    answered: str


class SeatRecord(msgspec.Struct):
    """One program's side of one game, for its owner alone. The four lists run in step."""

    bot_seed: int
    steps: list[int] = []
    time_ms: list[int] = []
    """What each turn told it that it had left."""
    cpu_us: list[int] = []
    """All that it used since its answer before, so on and off its turn, and to start up."""
    wall_us: list[int] = []
    notes: dict[int, str] = {}
    """By step."""
    log: str = ""
    peak_memory: int = 0
    fault: FaultReport | None = None
    prints: dict[int, str] = {}
    """By step, what it printed before that answer. Kept only if the player was asked to."""
    parameters: dict[str, int | float] = {}

    @property
    def cpu_ms(self) -> float:
        return sum(self.cpu_us) / 1000

    @property
    def wall_ms(self) -> float:
        return sum(self.wall_us) / 1000

    @property
    def memory_mb(self) -> float:
        return self.peak_memory / 2**20

    @property
    def slowest(self) -> tuple[float, int] | None:
        """The most CPU time that one move took, in ms, and its step."""
        moves = zip(self.cpu_us, self.steps, strict=True)
        return max(((cpu / 1000, step) for cpu, step in moves), default=None)


class Player(ABC):
    """One entrant, through a run of games. `close` ends the run; another may follow."""

    def join(self, table: Sequence["Player"]) -> None:
        """Be told who plays in the coming game, itself included."""
        return

    @abstractmethod
    def begin(self, game: Game, seat: int, bot_seed: int) -> None: ...

    @abstractmethod
    def choose(self, game: Game, legal: Sequence[str], step: int) -> str:
        """Return one of `legal`, or raise a Fault."""

    def check_clock(self) -> None:
        """Stop it, if it has overspent while others are on turn."""
        return

    def finish(self, game: Game, result: Result) -> SeatRecord | None:
        return None

    def close(self) -> None:
        """Forget everything, and leave nothing running."""
        return

    def spent_ns(self) -> int:
        """All the CPU time that it has used outside this process, start-ups included."""
        return 0


class HousePlayer(Player, PlaysHere):
    def __init__(self, bot: HouseBot) -> None:
        self._bot = bot

    def begin(self, game: Game, seat: int, bot_seed: int) -> None:
        self.rng = Random(bot_seed)

    def choose(self, game: Game, legal: Sequence[str], step: int) -> str:
        try:
            view = game.view(game.actor) if self._bot.needs_view else None
            return self._bot.policy(view, legal, self.rng)
        except FAILURES as error:
            raise Breakdown("view") from error
