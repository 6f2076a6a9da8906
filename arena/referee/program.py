"""A program in a seat: the referee's side of the bot protocol."""

import os
import re
from collections.abc import Callable, Sequence
from time import perf_counter_ns

from arena.game_errors import FAILURES, Breakdown, game_code
from arena.games import Game, Json
from arena.parameters import Values
from arena.referee import faults, messages
from arena.referee.faults import Finding
from arena.referee.log import printable, shortened
from arena.referee.player import Allowance, Fault, FaultReport, Player, SeatRecord
from arena.referee.process import Failed, RunningBot
from arena.referee.refusals import explained
from arena.replay import Result
from sandbox import Cause, Ending, Program, Sandbox

NOTE_CHARACTERS = 500
NOTE_CHARACTERS_A_GAME = 16_000
PRINTED_CHARACTERS_A_GAME = 64_000
_SENT_CHARACTERS = 32_000
_ANSWERED_CHARACTERS = 2000
_ITS_COPY = re.compile(r"""[^\s'"(]{0,200}snowpit-scratch-bot-\w+[/\\]?""")
_SCRATCH = re.compile(r"""[^\s'"(]{0,200}snowpit-scratch-\w+""")


class ProgramPlayer(Player):
    """Runs `program` in `sandbox`: one process until a fault or `close`, and then another.

    SandboxError and HostStalled are our errors and not the bot's faults, so they pass through.
    `checkpoint` is called before each game and often during a long turn, and may raise to give up.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        program: Program,
        allowance: Allowance,
        checkpoint: Callable[[], None] = lambda: None,
        keeps_prints: bool = False,
        values: Values | None = None,
    ) -> None:
        self.values = values or {}
        """Of its parameters. They may be changed between games."""
        self._keeps_prints = keeps_prints
        self._checkpoint = checkpoint
        self._sandbox = sandbox
        self.program = program
        self._allowance = allowance
        self._bot: RunningBot | None = None
        self._table: Sequence[Player] = ()
        self._spent_ns = 0

    def join(self, table: Sequence[Player]) -> None:
        self._table = table

    def begin(self, game: Game, seat: int, bot_seed: int) -> None:
        self._checkpoint()
        self._seat = seat
        self._events_sent = 0
        self._note_room = NOTE_CHARACTERS_A_GAME
        self._print_room = PRINTED_CHARACTERS_A_GAME if self._keeps_prints else 0
        self.record = SeatRecord(bot_seed, parameters=self.values)
        self._bot = self._bot or RunningBot(self._sandbox, self.program, self._allowance)
        self._bot.new_game(messages.start(game, seat, bot_seed, self._allowance, self.values))

    def choose(self, game: Game, legal: Sequence[str], step: int) -> str:
        bot, record = self._bot, self.record
        assert bot, "a seat that has faulted is not asked again"
        time_ms = bot.start_turn()
        try:
            turn = messages.turn(bot.turns, time_ms, legal, game.view(self._seat), self._news(game))
        except FAILURES as error:
            raise Breakdown("view") from error
        finding: Finding | None = None
        asked = perf_counter_ns()
        try:
            answer = bot.ask(turn, legal, self._while_waiting)
        except Failed as failure:
            finding = failure.finding
        record.steps.append(step)
        record.time_ms.append(time_ms)
        record.wall_us.append((perf_counter_ns() - asked) // 1000)
        record.cpu_us.append(bot.clock.end_turn() // 1000)
        if finding:
            self._dismiss(bot, finding, step, turn)
            raise Fault(finding.kind)
        if self._print_room > 0 and (printed := bot.output.log.take_recent()):
            record.prints[step] = _without_our_folders(printed, self.program)
            self._print_room -= len(printed)
        if answer.note is not None:
            self._keep_note(step, answer.note)
        move: str = answer.move
        return move

    def check_clock(self) -> None:
        if self._bot:
            self._bot.check_clock()

    def finish(self, game: Game, result: Result) -> SeatRecord:
        if bot := self._bot:
            with game_code("events"):
                end = messages.end(result, self._news(game))
            bot.process.send(end)
            self._write_up(bot, bot.settle(seconds=0.02).peak_memory)
        return self.record

    def close(self) -> None:
        if bot := self._bot:
            try:
                bot.settle(seconds=0.25)
                bot.let_exit(seconds=2)
            finally:
                self._stop(bot)

    def spent_ns(self) -> int:
        return self._spent_ns + (self._bot.process.cpu_ns() if self._bot else 0)

    def _news(self, game: Game) -> list[Json]:
        since, self._events_sent = self._events_sent, len(game.log)
        return game.events(self._seat, since)

    def _while_waiting(self) -> None:
        self._checkpoint()
        # A bot that spins off its turn could otherwise starve this one, and so void a lost match.
        for player in self._table:
            if player is not self:
                player.check_clock()

    def _keep_note(self, step: int, note: object) -> None:
        if self._note_room > 0:
            self.record.notes[step] = kept = note_text(note)
            self._note_room -= len(kept)

    def _dismiss(self, bot: RunningBot, finding: Finding, step: int, turn: bytes) -> None:
        output = bot.output
        said = output.answer_line if finding.kind == "illegal" else output.last_said()
        if finding.kind != "timeout":  # the log of a silent bot is complete already
            bot.settle(seconds=0)
        self._stop(bot)
        output.log_the_rest()
        self._write_up(bot, bot.process.usage().peak_memory)
        if self._sandbox.confines and _may_follow_a_refusal(finding, bot.process.stop()):
            finding = explained(
                finding,
                self.program,
                bot.process.refusals,
                self.record.log,
                bot.clock.answered_before,
            )
        self.record.fault = FaultReport(
            finding.kind,
            step,
            finding.explanation,
            finding.advice,
            sent=shortened(turn.decode().rstrip(), _SENT_CHARACTERS),
            answered=shortened(printable(said).strip(), _ANSWERED_CHARACTERS),
        )

    def _stop(self, bot: RunningBot) -> None:
        self._bot = None
        bot.process.stop()
        self._spent_ns += bot.process.cpu_ns()

    def _write_up(self, bot: RunningBot, peak_memory: int) -> None:
        self.record.peak_memory = peak_memory
        if log := bot.output.log.text():
            self.record.log = _without_our_folders(log, self.program)


def note_text(note: object) -> str:
    text = note if isinstance(note, str) else faults.as_json(note)
    return printable(shortened(text, NOTE_CHARACTERS))


def _may_follow_a_refusal(finding: Finding, ending: Ending) -> bool:
    died = finding.kind == "crash" and ending.cause in (Cause.EXITED, Cause.SIGNAL)
    return died or finding.kind == "timeout"


def _without_our_folders(log: str, program: Program) -> str:
    """Take our folders off the paths in a traceback, since they mean nothing to the author."""
    folders = (program.folder.resolve(), program.folder, program.library, *program.runtime)
    for folder in sorted(set(map(str, filter(None, folders))), key=len, reverse=True):
        if len(folder) > 1:
            log = log.replace(f"{folder}{os.sep}", "")
    log = log.replace("/box/bot/", "")  # where a container has them
    return _SCRATCH.sub("$TMPDIR", _ITS_COPY.sub("", log)) if "snowpit-scratch-" in log else log
