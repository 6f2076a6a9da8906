"""What a bot printed, cut down to what is worth keeping."""

import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_RECENT_BYTES = 2000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class CappedLog:
    """A log that keeps its start, where set-up goes wrong, and its end, where the traceback is."""

    def __init__(self, size: int) -> None:
        self._half = size // 2
        self._start = self._end = self._recent = b""
        self.written = self._taken = 0

    def write(self, data: bytes) -> None:
        self.written += len(data)
        self._recent += data[: _RECENT_BYTES - len(self._recent)]
        room = self._half - len(self._start)
        self._start += data[:room]
        self._end = (self._end + data[room:])[-self._half :]

    def take_recent(self) -> str:
        """The start of what has been written since this was last called."""
        recent, cut = self._recent, self.written - self._taken - len(self._recent)
        self._recent, self._taken = b"", self.written
        return printable(recent) + (f"\n[{cut:,} more bytes]" if cut else "")

    def text(self) -> str:
        cut = self.written - len(self._start) - len(self._end)
        gap = f"\n[{cut:,} bytes are left out here]\n".encode() if cut else b""
        return printable(self._start + gap + self._end)


def printable(words: bytes | str) -> str:
    """A bot's output, less what a database cannot store or a terminal would obey."""
    text = words if isinstance(words, str) else words.decode(errors="replace")
    return _UNPRINTABLE.sub("\ufffd", _COLOUR.sub("", text).replace("\r\n", "\n"))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."
