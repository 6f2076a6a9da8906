"""Runs `snowpit` on a terminal of its own, to type at it and read what it shows."""

import os
import re
import select
import subprocess
import sys
from contextlib import contextmanager

import psutil

from tests.processes import running_with, still_running

# Opening a terminal in a new session makes it the one that /dev/tty and Ctrl-C mean.
ATTACH = (
    "import os, sys; os.close(os.open(os.ttyname(0), os.O_RDWR)); "
    "os.execv(sys.executable, [sys.executable, '-m', 'snowpit', *sys.argv[1:]])"
)


class Terminal:
    def __init__(self, process, keys):
        self.process, self.keys = process, keys
        self.shown, self.read_to = "", 0

    def expect(self, pattern):
        while not (found := re.compile(pattern).search(self.shown, self.read_to)):
            assert select.select([self.keys], [], [], 120)[0], self.shown
            try:
                self.shown += os.read(self.keys, 1 << 16).decode(errors="replace")
            except OSError:
                raise AssertionError(f"It ended without {pattern!r}:\n{self.shown}") from None
        self.read_to = found.end()
        return found

    def type(self, text):
        os.write(self.keys, text.encode())

    def interrupt(self, last_words):
        """Ctrl-C must end it, and every bot that it has started."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        bots = running_with("bot.py", family)
        self.type("\x03")
        self.expect(last_words)
        assert self.process.wait(60) == 130
        assert still_running(bots) == []


@contextmanager
def on_a_terminal(*arguments):
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-c", ATTACH, *map(str, arguments)],
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120"},
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    )
    os.close(theirs)
    try:
        yield Terminal(process, ours)
    finally:
        os.close(ours)  # hangs up, which stops it in good order
        process.wait(60)
