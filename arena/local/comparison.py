"""Plays two bots on the same deals, seats and opponents, until the sequential test is settled.

If one of the two fills all the other seats, only the other plays. Its rotations of a deal then
share the bots' seeds, so that the first, against itself, would have scored exactly a half.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from arena import seeds
from arena.local.blocks import LONGEST_BLOCK, Block, Fixture, play_block
from arena.local.bots import LocalBot, Setting
from arena.local.cores import on_cores, usable_cores
from arena.match import MatchGame
from arena.ratings.head_to_head import HeadToHeadTest
from arena.ratings.sequential import SequentialTest, game_score, match_size


class Match(NamedTuple):
    """NEW and OLD each play it. The test is read after each."""

    seed: str
    first: int
    """How many deals came before it."""
    deals: int


@dataclass(frozen=True)
class PairedDeal:
    """One deal, as each bot played it from every seat. One that is the opponent has no games."""

    number: int
    seed: str
    """Its match's."""
    new: list[MatchGame]
    old: list[MatchGame]

    @property
    def scores(self) -> tuple[float, float]:
        return _mean_score(self.new), _mean_score(self.old)

    @property
    def difference(self) -> float:
        new, old = self.scores
        return new - old

    def contrast(self) -> tuple[MatchGame, MatchGame, int]:
        """Two games that show the difference, and the seat that is NEW's and then OLD's."""
        if self.new and self.old:
            pairs = zip(self.new, self.old, strict=True)
            new, old = max(
                pairs, key=lambda pair: (_score(pair[0]) - _score(pair[1])) * self.difference
            )
            return new, old, seat_of(new)
        own, other = min(permutations(self.new or self.old, 2), key=_first_choice_that_differs)
        return (own, other, seat_of(own)) if self.new else (other, own, seat_of(own))


@dataclass(frozen=True)
class Comparison:
    setting: Setting
    new: LocalBot
    old: LocalBot
    opponents: list[LocalBot]
    seed: str

    @property
    def playing(self) -> list[LocalBot]:
        """Those of NEW and OLD whose scores are not known beforehand."""
        for known, other in ((self.old, self.new), (self.new, self.old)):
            if all(opponent == known for opponent in self.opponents):
                return [other]
        return [self.new, self.old]

    @property
    def is_head_to_head(self) -> bool:
        return len(self.playing) == 1

    @property
    def games_a_deal(self) -> int:
        return len(self.playing) * (1 + len(self.opponents))

    def new_test(self) -> SequentialTest:
        return HeadToHeadTest() if self.is_head_to_head else SequentialTest()

    def fingerprints(self, games: list[MatchGame]) -> list[str]:
        """Of NEW's games, or of OLD's. An opponent that has several seats is one bot."""
        table = [-1, *map(self.opponents.index, self.opponents)]
        return [each for game in games for each in game.fingerprints(table)]

    def play(
        self, most_games: int, jobs: int | None = None, done: int = 0
    ) -> Generator[list[PairedDeal], None, None]:
        """Play on, and after each game yield the deals that both bots have newly completed.

        `done` is how many deals an earlier run completed.
        """
        matches = [each for each in self._matches(most_games) if each.first >= done]
        groups = list(_grouped(matches))
        blocks = (block for group in groups for block in self._blocks(group))
        jobs = min(jobs or usable_cores(), len(groups) * self.games_a_deal)
        with closing(on_cores(partial(play_block, self.setting), blocks, jobs)) as run:
            for group in groups:
                deals = sum(match.deals for match in group)
                games: list[MatchGame] = []
                while len(games) < deals * (self.games_a_deal - 1):
                    games.append(next(run))
                    yield []
                for match in group:
                    for _ in range(match.deals - 1):
                        games.append(next(run))
                        yield []
                    games.append(next(run))
                    at = match.first - group[0].first
                    yield [
                        self._paired(match, deal, games[at + deal :: deals])
                        for deal in range(match.deals)
                    ]

    def _matches(self, most_games: int) -> Iterator[Match]:
        first = 0
        for number, deals in enumerate(match_sizes(most_games // self.games_a_deal)):
            yield Match(f"{self.seed}/{number}", first, deals)
            first += deals

    def _blocks(self, group: list[Match]) -> Iterator[Block]:
        players = 1 + len(self.opponents)
        for bot in self.playing:
            for rotation in range(players):
                seeded_as = 0 if self.is_head_to_head else rotation
                fixtures = [
                    Fixture(seed, deal, seeded_as, seeds.seating(seed, deal, rotation, players))
                    for seed, _, deals in group
                    for deal in range(deals)
                ]
                yield Block([bot, *self.opponents], fixtures)

    def _paired(self, match: Match, deal: int, games: list[MatchGame]) -> PairedDeal:
        if self.is_head_to_head:
            new, old = (games, []) if self.playing == [self.new] else ([], games)
        else:
            new, old = games[: len(games) // 2], games[len(games) // 2 :]
        return PairedDeal(match.first + deal + 1, match.seed, new, old)


def match_sizes(deals: int) -> Iterator[int]:
    dealt = 0
    while dealt < deals:
        size = match_size(dealt, deals - dealt)
        yield size
        dealt += size


def _grouped(matches: list[Match]) -> Iterator[list[Match]]:
    """Matches that share their processes. A long group saves starts, but plays past a verdict."""
    group: list[Match] = []
    for match in matches:
        before = group[0].first if group else match.first
        if group and match.first - before >= min(before // 2, LONGEST_BLOCK):
            yield group
            group = []
        group.append(match)
    if group:
        yield group


def seat_of(game: MatchGame) -> int:
    """Where the bot under test sat."""
    return game.seating.index(0)


def first_difference(one: MatchGame, other: MatchGame) -> int | None:
    steps = zip(one.played.steps, other.played.steps, strict=False)
    return next((step for step, (ours, theirs) in enumerate(steps) if ours != theirs), None)


def _first_choice_that_differs(pair: tuple[MatchGame, MatchGame]) -> tuple[bool, int]:
    own, other = pair
    step = first_difference(own, other)
    return (True, 0) if step is None else (own.played.steps[step].get("seat") != seat_of(own), step)


def _score(game: MatchGame) -> float:
    return game_score(seat_of(game), game.played.result.ranks)


def _mean_score(games: list[MatchGame]) -> float:
    return fmean(map(_score, games)) if games else 0.5
