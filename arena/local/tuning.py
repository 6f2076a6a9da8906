"""Plays the games of a search for a bot's best parameters."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import ceil
from statistics import fmean

from arena import seeds
from arena.local.blocks import Block, Fixture, play_block
from arena.local.bots import LocalBot, Setting
from arena.local.cores import kept_cores
from arena.local.signals import signals_held
from arena.match import MatchGame
from arena.ratings.sequential import game_score
from arena.spsa import Nudge, Search


@dataclass(frozen=True)
class Tuning:
    """Without opponents, the two nudged forms of the bot play each other in alternate seats."""

    setting: Setting
    bot: LocalBot
    opponents: list[LocalBot]
    players: int

    def play(
        self, search: Search, scores: list[float], jobs: int
    ) -> Generator[MatchGame, None, None]:
        """Go on with the search, and yield each game once it is counted.

        `scores` holds those of the round's games so far, so that a round can be taken up again.
        """
        with kept_cores(partial(play_block, self.setting), jobs) as run:
            while deals := search.next_round():
                nudges = [search.nudge(deal) for deal in deals]
                blocks = self._blocks(search.seed, deals, nudges, len(scores), jobs)
                with closing(run(blocks)) as games:
                    for game in games:
                        scores.append(self._score(game))
                        yield game
                pairs = zip(scores[: len(deals)], scores[len(deals) :], strict=True)
                with signals_held(patiently=True):  # or the round might count twice
                    search.step(nudges, [first - second for first, second in pairs])
                    scores.clear()

    @property
    def table(self) -> list[LocalBot]:
        return [self.bot] * self._tuned_seats + self.opponents

    @property
    def _tuned_seats(self) -> int:
        return self.players - len(self.opponents)

    def _blocks(
        self, seed: str, deals: range, nudges: list[Nudge], done: int, jobs: int
    ) -> Iterator[Block]:
        """Every deal's first game, then on new processes its second, with the nudges swapped."""
        size = ceil(len(deals) / ceil(jobs / 2))
        for side in range(2):
            fixtures = [
                Fixture(
                    seed,
                    deal,
                    0,
                    seeds.seating(seed, deal, 0, self.players),
                    values=[(plus, minus)[(side + bot) % 2] for bot in range(self._tuned_seats)],
                )
                for deal, (_, plus, minus) in zip(deals, nudges, strict=True)
            ][max(0, done - side * len(deals)) :]
            for start in range(0, len(fixtures), size):
                yield Block(self.table, fixtures[start : start + size])

    def _score(self, game: MatchGame) -> float:
        """Of the bots that were nudged as the first was, less that of the others."""
        ranks = game.played.result.ranks
        return fmean(
            (-1) ** bot * game_score(game.seating.index(bot), ranks)
            for bot in range(self._tuned_seats)
        )
