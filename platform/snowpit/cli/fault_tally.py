"""Counts a run's faults, and explains each bot's first of each kind."""

from collections import Counter
from collections.abc import Sequence
from textwrap import indent

from arena.games.wording import counted
from arena.match import MatchGame
from arena.referee.faults import account_of


class FaultTally:
    def __init__(self) -> None:
        self._counts = Counter[tuple[str, str]]()
        self._firsts: dict[tuple[str, str], str] = {}

    def add(self, game: MatchGame, names: Sequence[str], where: str) -> None:
        """`names` are by entrant."""
        for fault in game.played.result.faults:
            key = names[game.seating[fault.seat]], fault.kind
            self._counts[key] += 1
            if key not in self._firsts and (record := game.played.records[fault.seat]):
                given = ", ".join(f"{name} {value}" for name, value in record.parameters.items())
                place = f"{where}, step {fault.step}{f', with {given}' if given else ''}"
                self._firsts[key] = f"{place}:\n{indent(account_of(record), '  ')}"

    def accounts(self) -> list[str]:
        return [
            f"{who} lost {counted(count, 'game')} to a fault"
            f"{', first in' if count > 1 else ' in'} {self._firsts[who, kind]}"
            for (who, kind), count in self._counts.items()
        ]
