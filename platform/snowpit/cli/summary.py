"""How a run of games went, seat by seat."""

from collections import Counter
from dataclasses import dataclass, field
from textwrap import indent

from arena.games.wording import counted
from arena.referee.faults import account_of
from arena.referee.game import PlayedGame
from snowpit.cli.columns import in_columns


@dataclass
class _Seat:
    bot: str
    wins: int = 0
    ranks: int = 0
    scores: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    first_faults: dict[str, str] = field(default_factory=dict)
    """Where each kind first happened, and why."""


class Summary:
    def __init__(self, bots: list[str]) -> None:
        self.games = 0
        self._digests: set[str] = set()
        self._seats = [_Seat(bot) for bot in bots]

    def add(self, played: PlayedGame) -> None:
        self.games += 1
        if played.digest:
            self._digests.add(played.digest)
        result = played.result
        for seat, rank, score in zip(self._seats, result.ranks, result.scores, strict=True):
            seat.wins += rank == 1
            seat.ranks += rank
            seat.scores += score
        for fault in result.faults:
            seat, record = self._seats[fault.seat], played.records[fault.seat]
            seat.faults[fault.kind] += 1
            if record and fault.kind not in seat.first_faults:
                where = f"game {self.games}, step {fault.step}"
                seat.first_faults[fault.kind] = f"{where}:\n{indent(account_of(record), '  ')}"

    def table(self) -> str:
        figures = ["rank", "score"] if self.games == 1 else ["wins", "mean rank", "mean score"]
        rows = [["seat", "bot", *figures, "faults"]]
        for number, seat in enumerate(self._seats):
            rows.append([str(number), seat.bot, *self._figures(seat), str(seat.faults.total())])
        return in_columns(rows, left={1})

    def about_repeats(self) -> str:
        if len(self._digests) in (0, self.games):
            return ""
        return (
            f"{self.games - len(self._digests):,} of the games repeated an earlier one, move for "
            "move. For evidence of which bot is the stronger, use `snowpit compare`."
        )

    def faults(self) -> list[str]:
        return [
            f"{seat.bot}, in seat {number}, lost {counted(seat.faults[kind], 'game')} to a fault"
            f"{', first in' if seat.faults[kind] > 1 else ' in'} {account}"
            for number, seat in enumerate(self._seats)
            for kind, account in seat.first_faults.items()
        ]

    def _figures(self, seat: _Seat) -> list[str]:
        if self.games == 1:
            return [str(seat.ranks), str(seat.scores)]
        return [
            f"{seat.wins} ({seat.wins / self.games:.0%})",
            f"{seat.ranks / self.games:.2f}",
            f"{seat.scores / self.games:.1f}",
        ]
