"""What a replay leaves out, and only a bot's author should see: its notes, log and times.

Those of the replays in `games` are kept in `games.private`, so that whoever takes that folder, or
reads all that is in it, finds replays alone.
"""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import msgspec

from arena.games import Json
from arena.referee.player import Allowance, SeatRecord

_LARGEST = 16 << 20


class PrivateRecords(msgspec.Struct):
    game: str
    """A digest of its steps, since another game may come to have the replay's name."""
    allowance: Allowance
    seats: dict[int, SeatRecord]


class Damaged(Exception):
    pass


def private_records(
    steps: list[Json], allowance: Allowance, records: Sequence[SeatRecord | None]
) -> PrivateRecords | None:
    seats = {seat: record for seat, record in enumerate(records) if record}
    return PrivateRecords(_digest(steps), allowance, seats) if seats else None


def write_beside(replay: Path, records: PrivateRecords) -> None:
    file = _file_of(replay)
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(msgspec.json.encode(records))


def read_beside(replay: Path, steps: list[Json]) -> PrivateRecords | None:
    if not (file := _file_of(replay)).is_file():
        return None
    try:
        with file.open("rb") as stream:
            records = msgspec.json.decode(stream.read(_LARGEST), type=PrivateRecords)
    except (OSError, ValueError, RecursionError):
        raise Damaged(f"{file} cannot be read, so the bots' notes and logs are left out.") from None
    return records if records.game == _digest(steps) else None


def _file_of(replay: Path) -> Path:
    name = replay.name.removesuffix(".gz").removesuffix(".json")
    return Path(f"{replay.parent.resolve()}.private", f"{name}.records")


def _digest(steps: list[Json]) -> str:
    return sha256(msgspec.json.encode(steps, order="sorted")).hexdigest()[:16]
