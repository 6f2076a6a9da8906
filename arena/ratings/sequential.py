"""Is one bot stronger than another? A test that may be read after any deal, and stopped at will.

NEW and OLD each play a match from the same seed, as entrant 0, against the same opponents:

    test = SequentialTest()
    for new_match, old_match in pairs_of_matches:
        # A game is its deal, the seat that the bot held, and the ranks by seat.
        new = deal_scores((g.deal, g.seating.index(0), g.played.result.ranks) for g in new_match)
        old = deal_scores((g.deal, g.seating.index(0), g.played.result.ranks) for g in old_match)
        for deal in new:
            test.add(new[deal], old[deal])
        if test.reading().settled:
            break
    verdict, elo, interval, settled = test.reading()

The evidence is each deal's difference in score. Their sum is held to a normal-mixture boundary on
the sum of their squares. Two equal bots' differences are symmetric about zero, and then the chance
that the sum ever crosses it is at most 5%, whatever their spread. The interval is every mean
difference that the same test would not reject, so it holds wherever the test is stopped.

Where games repeat, the totals keep their means and are cut down to the number of distinct deals.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log, sqrt
from statistics import fmean
from typing import Literal, NamedTuple

from arena.match import MOST_DEALS
from arena.ratings.elo import gap, pair_score

Verdict = Literal["stronger", "weaker", "undecided"]

MOST_GAMES = 20_000
"""NEW's and OLD's together: enough to find 30 Elo at a table of two, where a game says least."""
NEGLIGIBLE_ELO = 10.0
MOST_STALE_DEALS = 64
"""After this many in a row with nothing new, no more can be expected."""

FALSE_VERDICTS = 0.05
_MIXTURE = 3.0
"""Any value keeps the guarantee. This one makes the test quickest for gains of tens of points."""


class Reading(NamedTuple):
    verdict: Verdict
    elo: float
    """NEW's rating against these opponents, less OLD's."""
    interval: tuple[float, float]
    settled: bool
    """There is a verdict, or else any difference is negligible."""


def match_size(dealt: int, left: int) -> int:
    """The next match's length: short at first, for an early answer, then longer to save starts."""
    return min(max(8, dealt // 8), MOST_DEALS, left)


def game_score(seat: int, ranks: Sequence[int]) -> float:
    """The share of the other seats that this one finished above, a tie being half."""
    return fmean([pair_score(ranks[seat], rank) for at, rank in enumerate(ranks) if at != seat])


def game_reward(seat: int, ranks: Sequence[int]) -> float:
    """The same from -1 to 1, so that a table's rewards sum to 0."""
    return 2 * game_score(seat, ranks) - 1


def deal_scores(games: Iterable[tuple[int, int, Sequence[int]]]) -> dict[int, float]:
    """A bot's mean score in each deal of one match, from each game's deal, its seat and ranks."""
    scores = defaultdict(list)
    for deal, seat, ranks in games:
        scores[deal].append(game_score(seat, ranks))
    return {deal: fmean(rotations) for deal, rotations in scores.items()}


class Variety:
    """Counts each bot's distinct games. A difference is no surer than the side that has fewer."""

    def __init__(self) -> None:
        self._sides = set[str](), set[str]()

    @property
    def games(self) -> int:
        return sum(map(len, self._sides))

    def add(self, new: Sequence[str], old: Sequence[str]) -> float:
        """One deal's fingerprints. Gives how much of a new deal they amount to, from 0 to 1."""
        before = min(map(len, self._sides))
        for side, games in zip(self._sides, (new, old), strict=True):
            side.update(games)
        return (min(map(len, self._sides)) - before) / len(new) if new and old else 1.0


@dataclass
class SequentialTest:
    """The test's state: running totals, which may be stored and taken up again."""

    deals: int = 0
    new: float = 0.0
    old: float = 0.0
    squared_differences: float = 0.0
    repeated: float = 0.0
    """How many deals' worth of games were no new evidence."""
    stale: int = 0
    """How many of the latest deals brought none."""

    def add(self, new: float, old: float, novelty: float = 1.0) -> None:
        """One deal with all its rotations: each bot's score, and how new `Variety` found it."""
        self.repeated += 1 - novelty
        self.stale = 0 if novelty else self.stale + 1
        self.deals += 1
        self.new += new
        self.old += old
        self.squared_differences += (new - old) ** 2

    @property
    def is_exhausted(self) -> bool:
        return self.stale >= MOST_STALE_DEALS

    def reading(self, negligible_elo: float = NEGLIGIBLE_ELO) -> Reading:
        if not self.deals:
            return Reading("undecided", 0.0, (0.0, 0.0), settled=False)
        lead = (self.new - self.old) / self.deals
        low, high = self._interval(lead)
        verdict: Verdict = "stronger" if low > 0 else "weaker" if high < 0 else "undecided"
        settled = verdict != "undecided" or max(-low, high) < negligible_elo
        return Reading(verdict, self._in_elo(lead), (low, high), settled)

    def _interval(self, lead: float) -> tuple[float, float]:
        margin = self._margin(lead)
        return self._in_elo(lead - margin), self._in_elo(lead + margin)

    def _margin(self, lead: float) -> float:
        """How far from `lead` a true mean can be before the sum about it crosses the boundary."""
        deals = self.deals - self.repeated
        spread = max(0.0, self.squared_differences - self.deals * lead**2) * (deals / self.deals)
        margin = 2.0  # no two means are further apart; each round can only shrink it
        while True:
            squares = _MIXTURE + spread + deals * margin**2
            boundary = sqrt(squares * log(squares / (_MIXTURE * FALSE_VERDICTS**2)))
            if boundary / deals > margin - 1e-9:
                return margin
            margin = boundary / deals

    def _in_elo(self, lead: float) -> float:
        middle = (self.new + self.old) / (2 * self.deals)
        return self._rating(middle + lead / 2) - self._rating(middle - lead / 2)

    def _rating(self, score: float) -> float:
        """A mean score as an Elo lead. One drawn deal is added, so that it is never infinite."""
        deals = self.deals - self.repeated
        return gap((min(1.0, max(0.0, score)) * deals + 0.5) / (deals + 1))
