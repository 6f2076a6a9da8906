"""Sorts a bot's output into answers and its log, in bounded memory whatever it prints."""

import json
import re
from typing import Any

import msgspec

from arena.referee.log import CappedLog
from arena.referee.player import Allowance


class TooMuchOutput(Exception):
    """The bot printed too much. The message names the limit."""


class Answer(msgspec.Struct):
    id: int | float
    move: Any
    note: Any = None


_decode = msgspec.json.Decoder(Answer).decode
# Finds the few lines worth parsing, so that a flood of the others costs no Python for each.
_LIKE_AN_ANSWER = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t\r]*+\{.{13,}\}[ \t\r]*+\n", re.MULTILINE)
_RECENT = 4096


class Output:
    """The standard output and standard error of one process."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._longest_line = allowance.line_kb << 10
        self._error_line = 0
        self.unfinished = bytearray()
        """Standard output since its last newline."""
        self.answer_line = b""
        self.strays = b""
        """The last lines on standard output since an answer."""
        self.log = self.earlier_log = CappedLog(0)
        """The second is that of the latest game before this one in which it printed anything."""
        self.new_game()

    def new_game(self) -> None:
        if self.log.written:
            self.earlier_log = self.log
        self.log = CappedLog(self._allowance.log_kb << 10)
        self.room = self._allowance.output_kb << 10
        """How many more bytes it may print in this game."""

    def hear(self, out: bytes, err: bytes, id: int | None) -> Answer | None:
        """Take in new output, and return the first answer to turn `id` if that is in it."""
        self.room -= len(out) + len(err)
        if self.room < 0:
            raise TooMuchOutput(f"more than {_size(self._allowance.output_kb)} in one game")
        if err:
            self.log.write(err)
            self._error_line = self._check_lines(self._error_line, err)
        # Nearly always, what comes is one whole line, and it is the answer.
        if not self.unfinished and out.find(b"\n") == len(out) - 1 <= self._longest_line:
            answer = read_answer(out) if out else None
            if answer and answer.id == id:
                self.answer_line, self.strays = out, b""
                return answer
        return self._search(self._whole_lines(out), id)

    def last_said(self) -> bytes:
        """The last line on standard output since an answer, whole or not."""
        return bytes(self.unfinished[:_RECENT]) or self.strays.rstrip().rpartition(b"\n")[2]

    def log_the_rest(self) -> None:
        self.log.write(bytes(self.unfinished))

    def _whole_lines(self, out: bytes) -> bytes:
        self._check_lines(len(self.unfinished), out)
        self.unfinished += out
        if b"\n" not in out:
            return b""
        lines, newline, self.unfinished = self.unfinished.rpartition(b"\n")
        return bytes(lines + newline)

    def _check_lines(self, length: int, data: bytes) -> int:
        """Refuse overlong lines. Returns the unfinished line's length, which was `length`."""
        start, end = -length, len(data)
        while end - start > self._longest_line:
            newline = data.rfind(b"\n", max(start, 0), start + self._longest_line + 1)
            if newline < 0:
                raise TooMuchOutput(f"a line longer than {_size(self._allowance.line_kb)}")
            start = newline + 1
        return end - data.rfind(b"\n") - 1 if b"\n" in data else length + end

    def _search(self, lines: bytes, id: int | None) -> Answer | None:
        for line in _LIKE_AN_ANSWER.finditer(lines) if b"{" in lines else ():
            answer = read_answer(line[0])
            if answer and answer.id == id:
                self.log.write(lines[: line.start()] + lines[line.end() :])
                self.answer_line, self.strays = line[0], b""
                return answer
        if lines:
            self.log.write(lines)
            self.strays = (self.strays + lines)[-_RECENT:]
        return None


def read_answer(line: bytes) -> Answer | None:
    try:
        return _decode(line)
    except (ValueError, RecursionError):
        pass
    # A byte-order mark, or a NaN or a broken character in a note, is no reason to lose a game.
    try:
        return msgspec.convert(json.loads(line.decode("utf-8-sig", errors="replace")), Answer)
    except (ValueError, RecursionError):
        return None


def _size(kb: int) -> str:
    return f"{kb} KiB" if kb % 1024 else f"{kb // 1024} MiB"
