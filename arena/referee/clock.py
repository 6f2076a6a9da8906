"""A bot's time: the CPU clock that it is told about, and the backstop for one that does nothing.

Neither counts what the machine does to a bot, so load and pauses cannot make a sound bot lose.
"""

from arena.referee.player import Allowance, HostStalled
from sandbox import Usage

MS = 1_000_000
TICK_NS = 25 * MS
"""How often the referee looks at a bot that has not answered yet."""

_FROZEN_NS = 5_000 * MS
_STARVED_NS = 60_000 * MS
# A bot and its rivals can keep a core busy for as long as all their clocks, and no longer.
_STARVED_PER_CLOCK = 20
# A worker gives way to pages, so a bot that gets a hundredth of a core is slowed and not starved.
_WAITING_PER_RUNNING = 100


class Clock:
    """One process's CPU time, in nanoseconds, and how long it may stay idle on its turns."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._increment = allowance.increment_ms * MS
        self._read = self._answered = 0
        self.answered_before = 0
        """The CPU time at the end of the turn before the one that ended last."""
        self.startup = allowance.startup_ms * MS
        self.left = self.idle_left = 0

    def new_game(self) -> None:
        """Reset the clock. Time used since the last answer is charged to the new game."""
        self.left = self._allowance.game_ms * MS
        self.idle_left = self.left + self._allowance.idle_ms * MS

    def start_turn(self, cpu_ns: int) -> None:
        self.left += self._increment
        self.idle_left += self._increment
        self.charge(cpu_ns)

    def charge(self, cpu_ns: int) -> None:
        used, self._read = cpu_ns - self._read, cpu_ns
        self.left -= self._after_startup(used) if self.startup else used

    def charge_idleness(self, idle_ns: int) -> None:
        self.idle_left -= self._after_startup(idle_ns)

    def end_turn(self) -> int:
        """Stop the turn, and return all the time charged since the turn before."""
        self.startup = 0
        self.answered_before, self._answered = self._answered, self._read
        return self._answered - self.answered_before

    def most(self) -> int:
        """The most CPU time that it can use without timing out, in this game or in the next."""
        return self.startup + max(self.left, self._allowance.game_ms * MS) + self._increment

    def is_overspent(self, cpu_ns: int) -> bool:
        return cpu_ns - self._read > self.most()

    def _after_startup(self, ns: int) -> int:
        free = min(ns, self.startup)
        self.startup -= free
        return ns - free


class Backstop:
    """Watches one slow turn, tick by tick, to tell an idle bot from one that is kept waiting."""

    def __init__(self, clock: Clock, now: int, usage: Usage) -> None:
        self._clock = clock
        self._then, self._usage = now, usage
        self._patience = _STARVED_NS + _STARVED_PER_CLOCK * clock.most()

    def tick(self, now: int, usage: Usage) -> None:
        # If we overslept, the machine was paused or busy, and the bot fared no better.
        elapsed = min(now - self._then, 2 * TICK_NS)
        running = usage.cpu_ns - self._usage.cpu_ns
        not_running = max(0, elapsed - running)
        waiting = usage.waiting_ns - self._usage.waiting_ns
        self._then, self._usage = now, usage
        if not usage.runnable:
            self._clock.charge_idleness(max(0, not_running - waiting))
            return
        self._patience += _WAITING_PER_RUNNING * running - not_running
        if self._patience < 0:
            raise HostStalled("A bot was ready to run, but waited over a minute for a core.")


def check_not_frozen(unwatched_ns: int) -> None:
    """Check that the host was not paused: a virtual machine may bill a pause to whoever ran."""
    if unwatched_ns > _FROZEN_NS:
        raise HostStalled(f"The machine stood still for {unwatched_ns / 1e9:.0f} s during a turn.")
