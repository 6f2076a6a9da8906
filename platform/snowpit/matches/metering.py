"""What each entrant costs a worker, which is how the scheduler sizes its next matches."""

from collections.abc import Sequence
from time import perf_counter

from arena.games import Game
from arena.referee.player import Player, SeatRecord
from arena.replay import Result
from snowpit.matches.pausing import SeatProgress


class Metered(Player):
    """Times a player by the wall clock, since a bot that sleeps holds a worker too."""

    def __init__(self, player: Player, starts_a_process: bool, totals: SeatProgress) -> None:
        self._player = player
        self._starts_a_process = self._starting = starts_a_process
        self._totals, self._running = totals, False

    def join(self, table: Sequence[Player]) -> None:
        self._player.join([each._player if isinstance(each, Metered) else each for each in table])

    def check_clock(self) -> None:
        self._player.check_clock()

    def spent_ns(self) -> int:
        return self._player.spent_ns()

    def begin(self, game: Game, seat: int, bot_seed: int) -> None:
        began = perf_counter()
        self._totals.starts += not self._running
        self._running = True
        self._player.begin(game, seat, bot_seed)
        self._charge(began)

    def choose(self, game: Game, legal: Sequence[str], step: int) -> str:
        began = perf_counter()
        try:
            return self._player.choose(game, legal, step)
        finally:
            self._charge(began)
            self._starting = False

    def finish(self, game: Game, result: Result) -> SeatRecord | None:
        began = perf_counter()
        record = self._player.finish(game, result)
        self._charge(began)
        return record

    def close(self) -> None:
        began, self._starting = perf_counter(), self._starts_a_process
        self._running = False
        self._player.close()
        self._charge(began)

    def _charge(self, began: float) -> None:
        if self._starting:
            self._totals.starting_seconds += perf_counter() - began
        else:
            self._totals.playing_seconds += perf_counter() - began
