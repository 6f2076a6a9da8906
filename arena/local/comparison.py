"""Plays two bots on the same deals, seats and opponents, until the sequential test is settled."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from arena.local.bots import LocalBot, Setting
from arena.local.cores import on_cores, usable_cores
from arena.local.signals import signals_held
from arena.match import MatchGame, play_match
from arena.ratings.sequential import game_score, match_size


class Leg(NamedTuple):
    """One bot's match. NEW and OLD each play one from every seed."""

    bot: LocalBot
    seed: str
    deals: int


@dataclass(frozen=True)
class PairedDeal:
    """One deal, as each bot played it from every seat."""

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

    def widest_rotation(self) -> tuple[MatchGame, MatchGame]:
        """The two games, from one seat, that did most to make the difference."""
        pairs = zip(self.new, self.old, strict=True)
        return max(pairs, key=lambda pair: (_score(pair[0]) - _score(pair[1])) * self.difference)


@dataclass(frozen=True)
class Comparison:
    setting: Setting
    new: LocalBot
    old: LocalBot
    opponents: list[LocalBot]
    seed: str

    @property
    def games_a_deal(self) -> int:
        return 2 * (1 + len(self.opponents))

    def fingerprints(self, games: list[MatchGame]) -> list[str]:
        """Of NEW's games, or of OLD's. An opponent that has several seats is one bot."""
        table = [-1, *map(self.opponents.index, self.opponents)]
        return [each for game in games for each in game.fingerprints(table)]

    def play(
        self, most_games: int, jobs: int | None = None
    ) -> Generator[list[PairedDeal], None, None]:
        """Play on, and after each game yield the deals that both bots have newly completed."""
        sizes = list(match_sizes(most_games // self.games_a_deal))
        seeds = [f"{self.seed}/{number}" for number in range(len(sizes))]
        legs = [
            Leg(bot, seed, deals)
            for seed, deals in zip(seeds, sizes, strict=True)
            for bot in (self.new, self.old)
        ]
        jobs = min(jobs or usable_cores(), len(legs))
        with closing(on_cores(self.play_leg, legs, jobs)) as run:
            dealt = 0
            for seed, deals in zip(seeds, sizes, strict=True):
                games = [next(run)]
                while len(games) < deals * self.games_a_deal:
                    yield []
                    games.append(next(run))
                new, old = games[: len(games) // 2], games[len(games) // 2 :]
                yield [
                    PairedDeal(dealt + deal + 1, seed, new[deal::deals], old[deal::deals])
                    for deal in range(deals)
                ]
                dealt += deals

    def play_leg(self, leg: Leg) -> Generator[MatchGame, None, None]:
        setting = self.setting
        with signals_held() as checkpoint:
            entrants = [setting.player(bot, checkpoint) for bot in (leg.bot, *self.opponents)]
            match = play_match(setting.game, setting.variant, entrants, leg.seed, leg.deals)
            with closing(match):
                for game in match:
                    yield game
                    checkpoint()


def match_sizes(deals: int) -> Iterator[int]:
    dealt = 0
    while dealt < deals:
        size = match_size(dealt, deals - dealt)
        yield size
        dealt += size


def seat_of(game: MatchGame) -> int:
    """Where the bot under test sat."""
    return game.seating.index(0)


def _score(game: MatchGame) -> float:
    return game_score(seat_of(game), game.played.result.ranks)


def _mean_score(games: list[MatchGame]) -> float:
    return sum(map(_score, games)) / len(games)
