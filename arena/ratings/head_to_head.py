"""The sequential test, where one bot is the other's only opponent and so scores exactly a half.

The evidence is then one score a deal, between 0 and 1, which allows a tighter bound. Imagine
gamblers who each stake a fixed share of their money, deal after deal, that the score will be above
some mean, and as many who stake that it will be below. If that is the true mean their bets are
fair, and the chance that they ever have twenty times what they began with is at most 5%. The
interval is every mean at which they do not. This is Waudby-Smith and Ramdas's test by betting.
"""

from collections import Counter
from dataclasses import dataclass, field
from math import exp, log

from arena.ratings.elo import gap
from arena.ratings.sequential import FALSE_VERDICTS, SequentialTest

_STAKES = (0.03, 0.07, 0.12, 0.19, 0.27, 0.37, 0.5, 0.65, 0.8, 0.95)
"""Any keep the guarantee. The small ones find small differences, and the large ones large."""
_HALVINGS = 16


@dataclass
class HeadToHeadTest(SequentialTest):
    scores: Counter[float] = field(default_factory=Counter)
    """How many deals gave NEW each score."""

    def add(self, new: float, old: float, novelty: float = 1.0) -> None:
        super().add(new, old, novelty)
        self.scores[round(0.5 + new - old, 9)] += 1

    def _interval(self, lead: float) -> tuple[float, float]:
        """After a clean sweep it has no end, and is cut off 400 points beyond the estimate."""
        least, elo = 0.05 / (self.deals - self.repeated + 1), self._in_elo(lead)
        ends = (self._furthest(0.5 + lead, refuted) for refuted in (0.0, 1.0))
        low, high = (gap(min(max(end, least), 1 - least)) for end in ends)
        return min(low, elo), max(high, elo)

    def _in_elo(self, lead: float) -> float:
        return self._rating(0.5 + lead)

    def _furthest(self, allowed: float, refuted: float) -> float:
        """The mean between these two at which the gamblers' money reaches its bound."""
        if abs(allowed - refuted) < 2**-_HALVINGS:
            return refuted
        for _ in range(_HALVINGS):
            middle = (allowed + refuted) / 2
            if self._log_money(middle) < -log(FALSE_VERDICTS):
                allowed = middle
            else:
                refuted = middle
        return refuted

    def _log_money(self, mean: float) -> float:
        distinct = 1 - self.repeated / self.deals
        each = [
            distinct * sum(n * log(1 + bet * (score - mean)) for score, n in self.scores.items())
            for stake in _STAKES
            for bet in (stake / mean, -stake / (1 - mean))
        ]
        most = max(each)
        return most + log(sum(exp(money - most) for money in each) / len(each))
