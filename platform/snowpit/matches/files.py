"""What a match leaves in the store: one file of replays, and a private one for each program.

Each is gzipped JSON lines, a line a game. Names carry the attempt, so a worker that has lost its
claim cannot overwrite the files of the one that took over.
"""

import gzip
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from arena.referee.player import SeatRecord
from snowpit import store
from snowpit.matches.models import Match, Seat


def file_names(match: Match, attempt: int | None = None) -> list[str]:
    """The replays' file, then one for each entrant. A house bot's is never written."""
    parts = ["replays", *(f"entrant{entrant}" for entrant in range(match.players))]
    return [f"{_stem(match, attempt)}.{part}.jsonl.gz" for part in parts]


def paused_file(match: Match, attempt: int | None) -> str:
    return f"{_stem(match, attempt)}.paused.gz"


def _stem(match: Match, attempt: int | None) -> str:
    return f"matches/{match.pk // 1000}/{match.pk}-{attempt or match.attempt}"


def write_files(
    match: Match, seats: Sequence[Seat], replays: Sequence[bytes], records: Sequence[list[bytes]]
) -> None:
    """`records` is by entrant. Each file's size is put on the match or its seat, unsaved."""
    names = file_names(match)
    match.stored_bytes = _write(names[0], replays)
    for seat in seats:
        seat.record_bytes = _write(names[1 + seat.entrant], records[seat.entrant])


def _write(name: str, lines: Sequence[bytes]) -> int:
    if not lines:
        return 0
    content = gzip.compress(b"\n".join(lines), compresslevel=5)
    store.put(name, content)
    return len(content)


def delete_files(match: Match, attempt: int | None = None) -> None:
    for name in [*file_names(match, attempt), paused_file(match, attempt)]:
        store.delete(name)


def _lines(match: Match, file: int) -> list[bytes]:
    if match.has_replays:
        with suppress(FileNotFoundError):
            return gzip.decompress(store.get(file_names(match)[file])).split(b"\n")
    return []


def read_replays(match: Match) -> list[bytes]:
    """Format-1 documents in the order of `match.results`, or none if they have been pruned."""
    return _lines(match, 0)


def read_records(seat: Seat) -> list[SeatRecord]:
    """Likewise. The caller must have found `seat` through `inspectable_seats`."""
    lines = [] if seat.over_share else _lines(seat.match, 1 + seat.entrant)
    return [msgspec.json.decode(line, type=SeatRecord) for line in lines]


def clear_cancelled() -> None:
    """Delete any files that the attempts at a cancelled match have left."""
    tried = Match.objects.filter(status=Match.Status.CANCELLED).exclude(worker="")
    for match in tried.defer("results"):
        for attempt in range(1, match.attempt + 1):
            delete_files(match, attempt)
        tried.filter(pk=match.pk).update(worker="")
