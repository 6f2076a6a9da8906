"""What a comparison has shown so far, and how that is put to the bots' author."""

from collections import Counter
from textwrap import indent

import msgspec

from arena.games.wording import counted
from arena.local.bots import LocalBot
from arena.local.comparison import Comparison, PairedDeal, seat_of
from arena.match import MatchGame
from arena.ratings.sequential import SequentialTest, Variety
from arena.referee.faults import account_of
from snowpit.cli.replay_folder import ReplayFolder

_DEALS_SHOWN = 5
_LOPSIDED = 0.9


class Evidence:
    def __init__(self, comparison: Comparison, names: list[str], negligible_elo: float) -> None:
        """`names` are NEW's, OLD's and then the opponents', as they were typed."""
        self._comparison, self._negligible_elo = comparison, negligible_elo
        self._new, self._old, *self._opponents = names
        self._test, self._variety = SequentialTest(), Variety()
        self._widest: list[PairedDeal] = []
        self._faults = Counter[tuple[str, str]]()
        self._first_faults: dict[tuple[str, str], str] = {}
        self.reading = self._test.reading()

    @property
    def games(self) -> int:
        return self._test.deals * self._comparison.games_a_deal

    @property
    def repeats(self) -> int:
        return self._variety.games and self.games - self._variety.games

    @property
    def is_complete(self) -> bool:
        return self.reading.settled or self._test.is_exhausted

    def add(self, deals: list[PairedDeal]) -> None:
        for deal in deals:
            new, old = map(self._comparison.fingerprints, (deal.new, deal.old))
            self._test.add(*deal.scores, novelty := self._variety.add(new, old))
            if deal.difference and novelty:
                self._widest.append(deal)
            self._note_faults(f"NEW, {self._new},", deal.new, deal.number)
            self._note_faults(f"OLD, {self._old},", deal.old, deal.number)
        self._widest = sorted(self._widest, key=lambda deal: -abs(deal.difference))[:_DEALS_SHOWN]
        self.reading = self._test.reading(self._negligible_elo)

    def as_json(self) -> bytes:
        verdict, elo, interval, _ = self.reading
        return msgspec.json.encode(
            {
                "verdict": verdict,
                "elo": round(elo, 1),
                "interval": [round(end, 1) for end in interval] if self.games else None,
                "games": self.games,
                "repeats": self.repeats,
                "seed": self._comparison.seed,
            }
        )

    def estimate(self) -> str:
        low, high = map(round, self.reading.interval)
        return f"{round(self.reading.elo):+} Elo, 95% interval {low:+} to {high:+}"

    def verdict(self) -> str:
        test, comparison = self._test, self._comparison
        if not self.games:
            return "Stopped before both bots had finished a deal."
        if self.reading.verdict == "undecided":
            headline = f"Undecided: {self.estimate()}.\n{self._why_undecided()}"
        else:
            headline = f"{self._new} is {self.reading.verdict} than {self._old}: {self.estimate()}."
        return (
            f"{headline}\n\n"
            f"{comparison.setting.game.title}, {self.games:,} games, seed {comparison.seed}\n"
            f"Against {', '.join(dict.fromkeys(self._opponents))}, NEW won "
            f"{test.new / test.deals:.1%} of its pairings and OLD {test.old / test.deals:.1%}."
        )

    def widest_deals(self, folder: ReplayFolder | None) -> list[str]:
        if not self._widest:
            return []
        lines = ["The deals where they differed most:"]
        for deal in self._widest:
            new, old = deal.widest_rotation()
            shares = "NEW {:.0%}, OLD {:.0%}".format(*deal.scores)
            lines.append(f"  deal {deal.number}: {shares}. {_parting(new, old)}")
            if folder:
                sides = [(self._comparison.new, new), (self._comparison.old, old)]
                kept = [folder.write(self._replay(bot, game, deal)) for bot, game in sides]
                lines.append("    NEW: {}  OLD: {}".format(*kept))
        return ["\n".join(lines)]

    def faults(self) -> list[str]:
        return [
            f"{who} lost {counted(count, 'game')} to a fault, "
            f"{'first in' if count > 1 else 'in'} {self._first_faults[who, kind]}"
            for (who, kind), count in self._faults.items()
        ]

    def about_repeats(self) -> list[str]:
        if not self.repeats:
            return []
        return [
            f"{self.repeats:,} of the games repeated an earlier one. The scores include them, "
            f"but only the {self.games - self.repeats:,} distinct games count as evidence."
        ]

    def _why_undecided(self) -> str:
        test = self._test
        if test.is_exhausted:
            return (
                f"It stopped because the last {test.stale} deals only repeated games already seen. "
                "An --opponent that varies its play would give new ones."
            )
        if min(test.new, test.old) > _LOPSIDED * test.deals:
            return "Both nearly always win, so give a stronger --opponent, such as OLD itself."
        if max(test.new, test.old) < (1 - _LOPSIDED) * test.deals:
            return "Both nearly always lose, so give a weaker --opponent, such as OLD itself."
        if not test.squared_differences:
            return "The two scored the same in every deal."
        if self.reading.settled:
            return f"Any difference is less than {self._negligible_elo:g} Elo."
        return "More games would narrow the interval."

    def _note_faults(self, bot: str, games: list[MatchGame], deal: int) -> None:
        entrants = [bot, *(f"The opponent {name}" for name in self._opponents)]
        for game in games:
            for fault in game.played.result.faults:
                key = entrants[game.seating[fault.seat]], fault.kind
                self._faults[key] += 1
                if key not in self._first_faults and (record := game.played.records[fault.seat]):
                    account = indent(account_of(record), "  ")
                    self._first_faults[key] = f"deal {deal}, step {fault.step}:\n{account}"

    def _replay(self, bot: LocalBot, game: MatchGame, deal: PairedDeal) -> bytes:
        setting, entrants = self._comparison.setting, [bot, *self._comparison.opponents]
        seated = [entrants[entrant] for entrant in game.seating]
        return setting.replay(seated, game.played, deal.seed, game.deal, game.rotation)


def _parting(new: MatchGame, old: MatchGame) -> str:
    """Where two games from one deal and one seat first went different ways."""
    seat = seat_of(new)
    for step, (ours, theirs) in enumerate(zip(new.played.steps, old.played.steps, strict=False)):
        if ours != theirs and ours.get("seat") == seat:
            return f"Seat {seat}, step {step}: NEW chose '{ours['move']}', OLD '{theirs['move']}'."
        if ours != theirs:
            return f"Seat {seat}: an opponent was the first to play differently, at step {step}."
    return f"Seat {seat}: the moves were the same, but for a fault."
