"""The messages between a worker and the supervisor in a container."""

import struct
from enum import IntEnum

HEADER = struct.Struct("<BIQ")
"""A frame's kind, the size of its payload, and the program's CPU time when it was sent."""


class Kind(IntEnum):
    # Either way
    FOLDER = 1
    FILE = 2
    EXECUTABLE = 3
    CONTENTS = 4
    USAGE = 5
    # To the supervisor
    ORDER = 6
    INPUT = 7
    STOP = 8
    # From it
    CLOCK = 9
    OUTPUT = 10
    ERRORS = 11
    REPORT = 12
    FAILURE = 13


def frame(kind: Kind, payload: bytes = b"", cpu_ns: int = 0) -> bytes:
    return HEADER.pack(kind, len(payload), cpu_ns) + payload


class Reader:
    """Finds whole frames in a stream that comes in pieces."""

    def __init__(self, header: struct.Struct = HEADER) -> None:
        self._header = header
        self._rest = b""

    def feed(self, data: bytes) -> list[tuple[tuple[int, ...], bytes]]:
        """Each complete frame's header fields, of which the second is a size, and its payload."""
        data, start, found = self._rest + data, 0, []
        while (body := start + self._header.size) <= len(data):
            fields = self._header.unpack_from(data, start)
            if (end := body + fields[1]) > len(data):
                break
            found.append((fields, data[body:end]))
            start = end
        self._rest = data[start:]
        return found
