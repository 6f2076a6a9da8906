"""One process of a bot, from its start to its first fault or the end of its run of games."""

import time
from collections.abc import Callable, Sequence
from time import perf_counter_ns

from arena.referee import faults, messages
from arena.referee.clock import MS, TICK_NS, Backstop, Clock, check_not_frozen
from arena.referee.faults import Finding
from arena.referee.output import Answer, Output, TooMuchOutput
from arena.referee.player import Allowance
from sandbox import Limits, Program, Sandbox, Usage

_TICK_SECONDS = TICK_NS / 1e9
_FLOOD = 1 << 20
_READS_AT_A_TIME = 64


class Failed(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class RunningBot:
    def __init__(self, sandbox: Sandbox, program: Program, allowance: Allowance) -> None:
        self._allowance = allowance
        self._limits = Limits(memory_mb=allowance.memory_mb)
        self._failure: Finding | None = None
        """Found off its turn, and kept for its next: a fault belongs to a step."""
        self._turns_before_game = 0
        self.turns = 0
        self.clock = Clock(allowance)
        self.output = Output(allowance)
        self.process = sandbox.start(program, self._limits)

    def new_game(self, start: bytes) -> None:
        self._turns_before_game = self.turns
        self.clock.new_game()
        if self._failure is None:  # otherwise the log holds its last words
            self.output.new_game()
        self.process.send(start)

    def start_turn(self) -> int:
        """Start its clock, and return the milliseconds that it has."""
        self.turns += 1
        self.clock.start_turn(self.process.cpu_ns())
        return max(0, self.clock.left // MS)

    def ask(self, turn: bytes, legal: Sequence[str], meanwhile: Callable[[], None]) -> Answer:
        """Wait for a legal answer, or raise Failed. `meanwhile` is called at each tick."""
        if self._failure:
            raise Failed(self._failure)
        if self.clock.left < 0:
            raise Failed(self._overspent(on_turn=False))
        self.process.send(turn)
        try:
            answer = self._wait(legal, meanwhile)
        except TooMuchOutput as limit:
            raise Failed(faults.too_much_output(str(limit))) from None
        if answer.move not in legal:
            raise Failed(faults.illegal(answer.move, legal))
        return answer

    def check_clock(self) -> None:
        if self._failure is None and self.clock.is_overspent(self.process.cpu_ns()):
            self._failure = self._overspent(on_turn=False)
            self.process.stop()

    def settle(self, seconds: float) -> Usage:
        """Let it deal with what it has been sent, and log what it prints."""
        deadline = time.monotonic() + seconds
        while True:
            time.sleep(0)  # it may be waiting for our core
            usage = self.process.usage()
            heard = self._drain()
            if not (usage.runnable or heard) or time.monotonic() >= deadline:
                return usage
            time.sleep(0.0001)

    def let_exit(self, seconds: float) -> None:
        """Close its input and let it exit, since an author's own bot may have files to save."""
        if self.process.end_input():
            deadline = time.monotonic() + seconds
            while self.process.receive(0.002) is not None and time.monotonic() < deadline:
                pass

    def _drain(self) -> bool:
        """Read its waiting output, and return whether there was any."""
        for reads in range(_READS_AT_A_TIME):
            streams = self.process.receive(0)
            if streams is None:
                self._failure = self._failure or self._ended(between_games=True)
            if streams is None or not any(streams):
                return reads > 0
            try:
                self.output.hear(*streams, id=None)
            except TooMuchOutput as limit:
                self._failure = self._failure or faults.too_much_output(str(limit))
                self.process.stop()
        return True

    def _wait(self, legal: Sequence[str], meanwhile: Callable[[], None]) -> Answer:
        process, clock, output = self.process, self.clock, self.output
        room = output.room
        backstop = None
        ticked = perf_counter_ns()
        while (streams := process.receive(_TICK_SECONDS)) is not None:
            answer = output.hear(*streams, self.turns)
            clock.charge(process.cpu_ns())
            if clock.left < 0:
                check_not_frozen(perf_counter_ns() - ticked)
                if room - output.room > _FLOOD and not answer:
                    raise TooMuchOutput("without end, until its time ran out")
                raise Failed(self._overspent(on_turn=True))
            if answer:
                return answer
            if perf_counter_ns() - ticked < TICK_NS:
                continue
            meanwhile()
            usage, ticked = process.usage(), perf_counter_ns()
            if backstop is None:
                backstop = Backstop(clock, ticked, usage)
            else:
                backstop.tick(ticked, usage)
            if clock.idle_left < 0:
                raise Failed(self._gone_quiet(legal))
        raise Failed(self._ended(between_games=0 < self._turns_before_game == self.turns - 1))

    def _overspent(self, on_turn: bool) -> Finding:
        return faults.overspent(self._allowance, self._unheard, on_turn)

    @property
    def _unheard(self) -> bool:
        return not self.output.answer_line

    def _ended(self, between_games: bool) -> Finding:
        if self.turns <= self._turns_before_game + 1 and not self.output.log.written:
            self.output.log = self.output.earlier_log  # it said why, and was then slow to exit
        return faults.ended(self.process.stop(), self._limits, between_games)

    def _gone_quiet(self, legal: Sequence[str]) -> Finding:
        output = self.output
        said = faults.misspoke(bytes(output.unfinished), output.strays, self.turns, legal)
        return said or faults.silent(self._is_reading(), self._unheard)

    def _is_reading(self) -> bool:
        """Whether it wakes when sent something. What it says to that is no part of its log."""
        at_rest = self._cpu_to_take(b"")
        return self._cpu_to_take(messages.PING * 3000) > 3 * at_rest + MS // 20

    def _cpu_to_take(self, data: bytes) -> int:
        before, started = self.process.cpu_ns(), time.monotonic()
        self.process.send(data)
        while self.process.receive(_TICK_SECONDS) is not None:
            if time.monotonic() - started > (1 if self.process.usage().runnable else 0.1):
                break
        return self.process.cpu_ns() - before
