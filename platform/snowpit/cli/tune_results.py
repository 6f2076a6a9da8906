"""What a tuning found, and how that is put to the bot's author."""

import shlex
from dataclasses import dataclass
from pathlib import Path

import msgspec

from arena.parameters import as_text
from arena.spsa import Search
from snowpit.cli.columns import in_columns
from snowpit.cli.compare_results import Evidence

_NEAR_AN_END = 0.03


@dataclass(frozen=True)
class Result:
    bot: str
    search: Search
    evidence: Evidence
    seed: str
    title: str

    def as_json(self) -> bytes:
        verdict, elo, interval, _ = self.evidence.reading
        return msgspec.json.encode(
            {
                "parameters": self.search.best(),
                "verdict": verdict,
                "elo": round(elo, 1),
                "interval": [round(end, 1) for end in interval],
                "games": 2 * self.search.deals + self.evidence.games,
                "seed": self.seed,
            }
        )

    def in_words(self) -> str:
        found = self.search.best()
        rows = [["parameter", "start", "found", "range", ""]]
        for name, (start, low, high) in self.search.tuned.items():
            is_at_an_end = min(found[name] - low, high - found[name]) < _NEAR_AN_END * (high - low)
            remark = "at its end: try a wider range" * (is_at_an_end and found[name] != start)
            rows.append([name, str(start), str(found[name]), f"{low} to {high}", remark])
        played = f"{2 * self.search.deals:,} games to search and {self.evidence.games:,} to test"
        return (
            f"{self._verdict()}\n\n{self.title}, {played}, seed {self.seed}\n\n"
            f"{in_columns(rows, left={0, 4})}"
        )

    def what_next(self, file: Path | None) -> str:
        """`file` is the one that was to be written."""
        if file and self.evidence.reading.verdict == "stronger":
            return f"The values are now in {file}."
        found = {name: self.search.best()[name] for name in self.search.tuned}
        to_play = f"To play them, name the bot {shlex.quote(f'{self.bot}:{as_text(found)}')}"
        if self.evidence.reading.verdict == "stronger":
            return f"To keep the values, add --write: no game is played again. {to_play}"
        return f"{file} is left as it was. {to_play}" if file else to_play

    def _verdict(self) -> str:
        evidence = self.evidence
        if not evidence.games:
            return "The search ended where it began. Does the bot read its parameters in each game?"
        if evidence.reading.verdict == "undecided":
            return f"No gain is shown: {evidence.estimate()}."
        return f"The values found are {evidence.reading.verdict}: {evidence.estimate()}."
