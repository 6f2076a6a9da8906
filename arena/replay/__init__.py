"""Replays: one game each, as a JSON document that anyone can check against the rules.

    replay = read_replay(path.read_bytes())
    verify(replay)
    for position in walk(replay):
        print(position.game.text([seat.name for seat in replay.players]))

All three raise BadReplay. They, it and the types that they return are public; the other names here
serve the referee and the site. docs/protocol.md states the format.
"""

from arena.replay.checking import Position, verify, walk
from arena.replay.format import (
    BadReplay,
    FaultAt,
    FaultKind,
    Replay,
    Result,
    Seat,
    decode_replay,
    encode_replay,
    is_opening,
    opening_length,
    result_of,
)
from arena.replay.reading import LARGEST_REPLAY, read_replay

__all__ = [
    "LARGEST_REPLAY",
    "BadReplay",
    "FaultAt",
    "FaultKind",
    "Position",
    "Replay",
    "Result",
    "Seat",
    "decode_replay",
    "encode_replay",
    "is_opening",
    "opening_length",
    "read_replay",
    "result_of",
    "verify",
    "walk",
]
