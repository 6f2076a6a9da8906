"""A local tournament's file of results, a line at a time, from which it can be resumed."""

from pathlib import Path

import msgspec

from arena.tournaments import Plan, Seating


class Heading(msgspec.Struct, frozen=True):
    fingerprint: str
    """Of the bots and options, so that one tournament never goes on from another's results."""
    seed: str
    plan: Plan
    names: list[str]
    """By entrant."""
    broken: dict[str, str]


class Played(msgspec.Struct, frozen=True):
    table: Seating
    faults: list[int]
    """By the table's seats."""


class BadJournal(Exception):
    pass


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.heading: Heading | None = None
        self.played: dict[tuple[int, int], Played] = {}
        saved = path.read_bytes() if path.exists() else b""
        *lines, cut_short = saved.split(b"\n")
        for number, line in enumerate(lines, 1):
            try:
                self._take(msgspec.json.decode(line, type=Played if self.heading else Heading))
            except (msgspec.DecodeError, UnicodeDecodeError):
                raise BadJournal(
                    f"{path}, line {number}: this is not what a tournament writes. Delete from "
                    "that line on to play those matches again, or choose another folder with --out."
                ) from None
        if cut_short:
            with path.open("r+b") as file:
                file.truncate(len(saved) - len(cut_short))

    def add(self, line: Heading | Played) -> None:
        with self.path.open("ab") as file:
            file.write(msgspec.json.encode(line) + b"\n")
        self._take(line)

    def _take(self, line: Heading | Played) -> None:
        if isinstance(line, Heading):
            self.heading = line
        else:
            self.played[line.table.round, line.table.number] = line
