"""Replays: one game each, as a JSON document that anyone can check against the rules.

    replay = read_replay(path.read_bytes())
    verify(replay)
    for position in walk(replay):
        print(position.game.text([seat.name for seat in replay.players]))

All three raise BadReplay. docs/protocol.md states the format.
"""

from arena.replay.checking import Position, verify, walk
from arena.replay.format import (
    FORMAT,
    BadReplay,
    FaultAt,
    FaultKind,
    Replay,
    Result,
    Seat,
    encode_replay,
    result_of,
)
from arena.replay.reading import LARGEST_REPLAY, read_replay

__all__ = [
    "FORMAT",
    "LARGEST_REPLAY",
    "BadReplay",
    "FaultAt",
    "FaultKind",
    "Position",
    "Replay",
    "Result",
    "Seat",
    "encode_replay",
    "read_replay",
    "result_of",
    "verify",
    "walk",
]
