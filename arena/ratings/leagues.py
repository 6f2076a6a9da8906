"""Leagues. A bot stands in the one above the strongest boss that it has been shown to beat.

The evidence is whole matches, won or lost. The games of a match share their deals and their table,
and may all go one way for one reason, but each match is drawn afresh.

The test is a likelihood ratio against winning half of them. For a bot that wins no more than half,
the chance that it ever reaches 20 is at most 1 in 20 (Ville's inequality), however often we look.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from math import exp, log
from statistics import fmean
from typing import NamedTuple

import msgspec

from arena.house import EXPERT, GREEDY, MASTER, RANDOM, SEARCH
from arena.ratings.pairs import Pair, Tally

LOWEST = "wood"
OPENED_BY = {
    RANDOM.name: "bronze",
    GREEDY: "silver",
    SEARCH: "gold",
    EXPERT: "diamond",
    MASTER: "legend",
}
"""The league above each boss, weakest first. A name means the same on every ladder."""

MOST_MATCHES = 200
"""A bot and a boss that are still level after this many are left to meet by chance."""

_MOST_REPEATED = 0.75
"""By then two bots have played nearly every game that they ever will."""

_CLEAR_LEAD = 100
"""In points. A duel any closer is long, and a bot would wait it out in too low a league."""

_ODDS = 20
_CHANCES_OF_WINNING = (0.55, 0.6, 0.7, 0.8, 0.9)
"""Any above a half keep the guarantee. These are quick for leads from small to crushing."""


class Boss(msgspec.Struct, frozen=True):
    rating_id: int
    name: str
    opens: str
    """The league of those who have beaten it."""


class Duel(NamedTuple):
    """A bot's matches against a boss. It wins one by finishing above it more often than below."""

    won: int = 0
    tied: int = 0
    lost: int = 0
    lead: int = 0
    """In games, over all those matches."""
    repeated: float = 0.0
    """The share of those games that repeat an earlier one."""

    @property
    def matches(self) -> int:
        return self.won + self.tied + self.lost

    @property
    def beats(self) -> bool:
        """Many narrow wins do not count if a few heavy losses outweigh them."""
        return self.lead > 0 and _is_shown(*self._evidence)

    @property
    def is_beaten(self) -> bool:
        won, lost = self._evidence
        return _is_shown(lost, won)

    @property
    def is_exhausted(self) -> bool:
        return self.repeated >= _MOST_REPEATED

    @property
    def is_open(self) -> bool:
        is_over = self.beats or self.is_beaten or self.is_exhausted
        return self.matches < MOST_MATCHES and not is_over

    @property
    def wins_needed(self) -> int:
        """The fewest further matches that it would have to win."""
        won, lost = self._evidence
        return next(more for more in count() if _is_shown(won + more, lost))

    @property
    def _evidence(self) -> tuple[float, float]:
        """Wins and losses, in the same proportion, cut down to the share of distinct games."""
        share = 1 - self.repeated
        return self.won * share, self.lost * share


@lru_cache(maxsize=4096)
def _is_shown(won: float, lost: float) -> bool:
    logs = (won * log(2 * p) + lost * log(2 - 2 * p) for p in _CHANCES_OF_WINNING)
    return fmean(exp(min(each, 100)) for each in logs) >= _ODDS


class Duels:
    """Every bot's record against a season's bosses, which are given weakest first."""

    def __init__(self, bosses: Sequence[Boss]) -> None:
        self.bosses = bosses
        self._places = {boss.rating_id: place for place, boss in enumerate(bosses)}
        self._duels: dict[int, dict[int, Duel]] = defaultdict(dict)

    def add_match(self, table: Sequence[int], games: Iterable[Sequence[int]]) -> None:
        if not self._places.keys().isdisjoint(table):
            tally = Tally()
            tally.add(table, games)
            for pair in tally.pairs():
                self.add(pair.as_one_match(), pair.wins - pair.losses)

    def add(self, matches: Pair, lead: int) -> None:
        """Count matches between two bots, and the first one's lead in their games."""
        first, second, won, tied, lost = matches
        sides = (first, second, (won, tied, lost, lead)), (second, first, (lost, tied, won, -lead))
        for bot, boss, more in sides:
            if boss in self._places:
                before = self._duels[bot].get(boss, Duel())
                self._duels[bot][boss] = Duel._make(map(sum, zip(before, (*more, 0), strict=True)))

    def discount(self, first: int, second: int, repeated: float) -> None:
        """Once all their matches are in, give the share of their games that were repeats."""
        for bot, boss in ((first, second), (second, first)):
            if duel := self._duels[bot].get(boss):
                self._duels[bot][boss] = duel._replace(repeated=repeated)

    def against(self, bot: int, boss: Boss) -> Duel:
        return self._duels[bot].get(boss.rating_id, Duel())

    def ahead(self, bot: int) -> Sequence[Boss]:
        """The bosses above its league. A boss stands in the league that it guards."""
        if bot in self._places:
            return self.bosses[self._places[bot] :]
        beaten = (at for at, boss in enumerate(self.bosses, 1) if self.against(bot, boss).beats)
        return self.bosses[max(beaten, default=0) :]

    def league(self, bot: int, games: int) -> str | None:
        """None for an upload that has not played, and in a season with no bosses."""
        if not self.bosses or not (games or bot in self._places):
            return None
        passed = len(self.bosses) - len(self.ahead(bot))
        return self.bosses[passed - 1].opens if passed else LOWEST

    def to_play(self, bot: int, rating: float, in_play: Mapping[int, float]) -> Boss | None:
        """The boss that an upload needs games against, given the ratings of those `in_play`.

        That is its next, or a higher one that it clearly leads, which spares it the others.
        """
        ahead = [boss for boss in self.ahead(bot) if boss.rating_id in in_play]
        near = ahead[:1] + [
            boss for boss in ahead[1:] if in_play[boss.rating_id] + _CLEAR_LEAD <= rating
        ]
        return next((boss for boss in near[::-1] if self.against(bot, boss).is_open), None)
