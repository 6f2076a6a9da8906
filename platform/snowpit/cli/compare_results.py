"""What a comparison has shown so far, and how that is put to the bots' author."""

from itertools import cycle
from typing import NamedTuple

import msgspec

from arena.local.comparison import Comparison, PairedDeal, first_difference
from arena.match import MatchGame
from arena.ratings.sequential import Variety
from snowpit.cli.fault_tally import FaultTally
from snowpit.cli.replay_folder import ReplayFolder

_DEALS_SHOWN = 5
_LOPSIDED = 0.9


class Observed(NamedTuple):
    """What the test takes from one deal."""

    new: float
    old: float
    novelty: float


class Evidence:
    def __init__(self, comparison: Comparison, names: list[str], negligible_elo: float) -> None:
        """`names` are NEW's, OLD's and then the opponents', as they were typed."""
        self._comparison, self._negligible_elo = comparison, negligible_elo
        self._new, self._old, *self._opponents = names
        self._test, self._variety = comparison.new_test(), Variety()
        self._widest: list[PairedDeal] = []
        self._faults = FaultTally()
        self.reading = self._test.reading()

    @property
    def games(self) -> int:
        return self._test.deals * self._comparison.games_a_deal

    @property
    def repeats(self) -> int:
        distinct = self._variety.games // (2 if self._comparison.is_head_to_head else 1)
        return distinct and self.games - distinct

    @property
    def is_exhausted(self) -> bool:
        return self._test.is_exhausted

    def add(self, deals: list[PairedDeal]) -> list[Observed]:
        observed = []
        for deal in deals:
            new, old = map(self._comparison.fingerprints, (deal.new, deal.old))
            novelty = self._variety.add(new or old, old or new)
            observed.append(Observed(*deal.scores, novelty))
            if deal.difference and novelty:
                self._widest.append(deal)
            self._note_faults(f"NEW, {self._new},", deal.new, deal.number)
            self._note_faults(f"OLD, {self._old},", deal.old, deal.number)
        self._widest = sorted(self._widest, key=lambda deal: -abs(deal.difference))[:_DEALS_SHOWN]
        self.count(observed)
        return observed

    def count(self, observed: list[Observed]) -> None:
        for deal in observed:
            self._test.add(*deal)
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
        new, old = test.new / test.deals, test.old / test.deals
        if comparison.is_head_to_head:
            shares = f"Head to head, NEW won {0.5 + new - old:.1%} of its pairings with OLD."
        else:
            against = ", ".join(dict.fromkeys(self._opponents))
            shares = f"Against {against}, NEW won {new:.1%} of its pairings and OLD {old:.1%}."
        played = f"{comparison.setting.game.title}, {self.games:,} games, seed {comparison.seed}"
        return f"{headline}\n\n{played}\n{shares}"

    def widest_deals(self, folder: ReplayFolder | None) -> list[str]:
        if not self._widest:
            return []
        lines = ["The deals where they differed most:"]
        for deal in self._widest:
            new, old, seat = deal.contrast()
            shares = "NEW {:.0%}, OLD {:.0%}".format(*deal.scores)
            lines.append(f"  deal {deal.number}: {shares}. {_parting(new, old, seat)}")
            if folder:
                comparison = self._comparison
                sides = zip(cycle(comparison.playing), (new, old))
                kept = [
                    folder.keep([bot, *comparison.opponents], game, deal.seed)
                    for bot, game in sides
                ]
                lines.append("    NEW: {}  OLD: {}".format(*kept))
        return ["\n".join(lines)]

    def faults(self) -> list[str]:
        return self._faults.accounts()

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
            self._faults.add(game, entrants, f"deal {deal}")


def _parting(new: MatchGame, old: MatchGame, seat: int) -> str:
    """Where two games from one deal and one seat first went different ways."""
    if (step := first_difference(new, old)) is None:
        return f"Seat {seat}: the moves were the same, but for a fault."
    ours, theirs = new.played.steps[step], old.played.steps[step]
    if ours.get("seat") != seat:
        return f"Seat {seat}: an opponent was the first to play differently, at step {step}."
    return f"Seat {seat}, step {step}: NEW chose '{ours['move']}', OLD '{theirs['move']}'."
