"""How a run of games went, bot by bot."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import fmean

import msgspec

from arena.match import MatchGame
from arena.ratings.sequential import game_score
from arena.ratings.shares import Share
from snowpit.cli.columns import in_columns
from snowpit.cli.fault_tally import FaultTally


@dataclass
class _Totals:
    bot: str
    wins: int = 0
    ranks: int = 0
    scores: int = 0
    faults: int = 0
    cpu_ms: float | None = None
    """None for a house bot or a person, who have no clock."""
    memory_mb: float = 0.0
    share: Share = field(default_factory=Share)


class Summary:
    def __init__(self, bots: list[str], rotating: bool) -> None:
        self.games = 0
        self.faults = FaultTally()
        self._rotating = rotating
        self._totals = [_Totals(bot) for bot in bots]
        self._names = [bot if rotating else f"{bot}, in seat {at}," for at, bot in enumerate(bots)]
        self._fingerprints: set[str] = set()
        self._unfinished_deals = defaultdict[int, list[MatchGame]](list)
        self._distinct_deals = 0

    def add(self, game: MatchGame) -> None:
        self.games += 1
        result = game.played.result
        for seat, entrant in enumerate(game.seating):
            totals = self._totals[entrant]
            totals.wins += result.ranks[seat] == 1
            totals.ranks += result.ranks[seat]
            totals.scores += result.scores[seat]
            totals.faults += any(fault.seat == seat for fault in result.faults)
            if record := game.played.records[seat]:
                totals.cpu_ms = (totals.cpu_ms or 0) + record.cpu_ms
                totals.memory_mb = max(totals.memory_mb, record.memory_mb)
        self.faults.add(game, self._names, f"game {self.games}")
        rotations = self._unfinished_deals[game.deal]
        rotations.append(game)
        if not self._rotating or len(rotations) == len(self._totals):
            self._add_deal(self._unfinished_deals.pop(game.deal))

    def _add_deal(self, games: list[MatchGame]) -> None:
        entrants = range(len(self._totals))
        prints = {each for game in games for each in game.fingerprints(entrants)}
        self._distinct_deals += not prints or not prints <= self._fingerprints
        self._fingerprints |= prints
        for entrant, totals in enumerate(self._totals):
            seats = [(game.seating.index(entrant), game.played.result.ranks) for game in games]
            totals.share.add(fmean([game_score(*each) for each in seats]))

    def table(self) -> str:
        rows = [self._cells(number, totals) for number, totals in enumerate(self._totals)]
        headings = list(dict.fromkeys(heading for row in rows for heading in row))
        cells = [[row.get(heading, "") for heading in headings] for row in rows]
        return in_columns([headings, *cells], left={headings.index("bot")})

    def about_repeats(self) -> str:
        counted = self.games - sum(map(len, self._unfinished_deals.values()))
        if len(self._fingerprints) in (0, counted):
            return ""
        advice = "For evidence of which bot is the stronger, use `snowpit compare`."
        return (
            f"{counted - len(self._fingerprints):,} of the games repeated an earlier one, move for "
            f"move. {'The intervals allow for that.' if self._rotating else advice}"
        )

    def _cells(self, number: int, totals: _Totals) -> dict[str, str]:
        cells = ({} if self._rotating else {"seat": str(number)}) | {"bot": totals.bot}
        if totals.share.deals and self._rotating:
            low, high = totals.share.interval(self._distinct_deals)
            cells["pairings won"] = f"{totals.share.mean:.1%}"
            cells["95% interval"] = f"{low:.1%} to {high:.1%}"
        if self.games == 1:
            cells |= {"rank": str(totals.ranks), "score": str(totals.scores)}
        else:
            cells["wins"] = f"{totals.wins} ({totals.wins / self.games:.0%})"
            cells["mean rank"] = f"{totals.ranks / self.games:.2f}"
            cells["mean score"] = f"{totals.scores / self.games:.1f}"
        cells["faults"] = str(totals.faults)
        if totals.cpu_ms is not None:
            cells["CPU a game"] = f"{totals.cpu_ms / self.games:,.1f} ms"
            cells["memory"] = f"{totals.memory_mb:,.0f} MiB"
        return cells


def as_json(game: MatchGame, rotating: bool) -> str:
    """One game's line."""
    line, records = msgspec.structs.asdict(game.played.result), game.played.records
    if rotating:
        line |= {"deal": game.deal, "rotation": game.rotation, "seating": game.seating}
    if any(records):
        line["cpu_ms"] = [record and round(record.cpu_ms, 1) for record in records]
        line["memory_mb"] = [record and round(record.memory_mb, 1) for record in records]
    return msgspec.json.encode(line).decode()
