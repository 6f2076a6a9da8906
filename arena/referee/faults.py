"""Each way for a bot to fail, in words that its author can act on."""

import json
import signal
from collections.abc import Sequence
from typing import NamedTuple

from arena.referee.log import printable, shortened
from arena.referee.player import Allowance, SeatRecord
from arena.replay import FaultKind
from sandbox import Cause, Ending, Limits

_ANSWER = 'Answer each turn with one line such as {"id": 17, "move": "pass"}'
_MOVES_LISTED = 40
_LOG_SHOWN = 3000


class Finding(NamedTuple):
    kind: FaultKind
    explanation: str
    advice: str


def account_of(record: SeatRecord) -> str:
    """A seat's fault as one text: what happened, what to try, and the end of the log."""
    fault = record.fault
    if fault is None:
        return ""
    parts = [f"{fault.kind}. {fault.explanation} {fault.advice}"]
    if fault.kind == "illegal":
        parts.append(f"It answered: {shortened(fault.answered, 300)}")
    if log := record.log.rstrip():
        parts.append(f"The end of its log:\n{log[-_LOG_SHOWN:]}")
    return "\n".join(parts)


def illegal(move: object, legal: Sequence[str]) -> Finding:
    more = f" and {len(legal) - _MOVES_LISTED} more" if len(legal) > _MOVES_LISTED else ""
    problem = "is not legal here" if isinstance(move, str) else "is not a string"
    return Finding(
        "illegal",
        f"The bot's move, {shortened(as_json(move), 200)}, {problem}. "
        f"The legal moves were {', '.join(map(json.dumps, legal[:_MOVES_LISTED]))}{more}.",
        "Answer with one of the strings in the turn's `legal`, exactly as it is spelt there.",
    )


def as_json(value: object) -> str:
    try:
        return printable(json.dumps(value, ensure_ascii=False))
    except RecursionError:
        return "a deeply nested value"


def too_much_output(what: str) -> Finding:
    return Finding(
        "output",
        f"The bot printed {what}.",
        "Look for a print inside an endless loop, or turn down its debugging output.",
    )


def ended(ending: Ending, limits: Limits, between_games: bool) -> Finding:
    match ending.cause:
        case Cause.MEMORY:
            return Finding(
                "memory",
                f"The bot needed more than its {limits.memory_mb} MiB of memory.",
                "One process plays many games, so empty caches and search trees between them.",
            )
        case Cause.THREADS:
            return Finding(
                "crash",
                f"The bot was stopped for starting more than {limits.threads} threads.",
                "Threads share one CPU clock, so more of them buy no more thinking.",
            )
        case Cause.SCRATCH:
            return Finding(
                "crash",
                f"The bot was stopped for filling its scratch folder of {limits.scratch_mb} MiB.",
                "Write less, to its own folder and to $TMPDIR, and delete what it has done with.",
            )
        case Cause.SIGNAL:
            return Finding(
                "crash",
                f"The bot was ended by {_signal_name(ending.code)} before it answered.",
                "Look for a bad pointer or index, a failed assertion or a recursion too deep.",
            )
    if ending.code != 0:
        return Finding(
            "crash",
            f"The bot exited with status {ending.code} before it answered.",
            "The end of its log should say why.",
        )
    return Finding(
        "crash",
        f"The bot exited {'after its last game' if between_games else 'before it answered'}.",
        "Read messages in a loop until the input ends: one process plays many games in a row.",
    )


def overspent(allowance: Allowance, starting: bool, on_turn: bool) -> Finding:
    clock = f"{allowance.game_ms} ms a game and {allowance.increment_ms} ms a turn"
    if starting:
        return Finding(
            "timeout",
            f"The bot used up its CPU time before its first answer: {allowance.startup_ms} ms to "
            f"start, then {clock}.",
            "Look for an endless loop, or for slow work at start-up.",
        )
    if on_turn:
        return Finding(
            "timeout",
            f"The bot used up its CPU time while thinking. It has {clock}.",
            "Look for an endless loop, or have it spend only a small share of `time_ms` on a move.",
        )
    return Finding(
        "timeout",
        f"The bot used up its CPU time between its turns. It has {clock}.",
        "The clock counts every thread at all times: do no work while waiting for a message.",
    )


def misspoke(unfinished: bytes, strays: bytes, id: int, legal: Sequence[str]) -> Finding | None:
    """Explain a silent bot's last line of output, if that was meant as an answer."""
    if unfinished.strip():
        return _unanswered("wrote half a line", "End each answer with a newline, then flush.")
    for line in reversed(printable(strays).splitlines()):
        if problem := _why_no_answer(line.strip(), id, legal):
            return _unanswered(problem, f"{_ANSWER}, in JSON, with that turn's `id`.")
    return None


def silent(reading: bool, starting: bool) -> Finding:
    if reading:
        return _unanswered(
            "is waiting for more input, so it seems not to have flushed its answer",
            "Flush standard output after each answer, as print(..., flush=True) does. "
            "Read one line at a time, not the whole input, and answer every turn.",
        )
    if starting:
        return _unanswered(
            "is not reading its input: it seems to be asleep, or never to read it",
            "Read standard input line by line, and do not sleep or wait for anything else.",
        )
    return _unanswered("seems to be asleep", "Look for a sleep, or a lock that is never released.")


def _unanswered(problem: str, advice: str) -> Finding:
    return Finding("timeout", f"No answer came. The bot {problem}.", advice)


def _why_no_answer(line: str, id: int, legal: Sequence[str]) -> str | None:
    if line.strip('"') in legal:
        return "printed a bare move, not a JSON object"
    try:
        said = json.loads(line)
    except (ValueError, RecursionError):
        meant = '"move"' in line or "'move'" in line
        return "printed a move, but not as a JSON object on a line of its own" if meant else None
    if not isinstance(said, dict) or ("type" in said and "move" not in said):  # a turn, echoed
        return None
    if "move" not in said:
        return "left the `move` out of its answer" if "id" in said else None
    if "id" not in said:
        return "left the `id` out of its answer"
    return f"answered with the id {shortened(as_json(said['id']), 40)}, when this turn's is {id}"


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"
