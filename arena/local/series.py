"""Many games at one table, with the seats fixed or with each deal played from every seat."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil

from arena import seeds
from arena.local.blocks import LONGEST_BLOCK, Block, Fixture, play_block
from arena.local.bots import LocalBot, Setting
from arena.local.cores import on_cores, usable_cores
from arena.match import MatchGame

SHORTEST_BLOCK = 16
_BLOCKS = 8


@dataclass(frozen=True)
class Series:
    setting: Setting
    bots: list[LocalBot]
    seed: str
    deals: int
    rotations: int = 1
    block: int | None = None
    """How many games one process of a bot plays, if not the usual number."""

    @property
    def games(self) -> int:
        return self.deals * self.rotations

    @property
    def block_size(self) -> int:
        """Long blocks save starts, and many fill the cores. It must not depend on how many cores
        there are: a bot may remember things, and a seed must give the same games on any machine."""
        if self.block:
            return self.block
        if any(bot.program for bot in self.bots):
            return min(max(SHORTEST_BLOCK, ceil(self.games / _BLOCKS)), LONGEST_BLOCK)
        return SHORTEST_BLOCK

    @property
    def blocks(self) -> int:
        return self.rotations * ceil(self.deals / self.block_size)

    def play(self, jobs: int | None = None) -> Generator[MatchGame, None, None]:
        """Each game, block after block. By default it uses every core."""
        jobs = min(jobs or usable_cores(), self.blocks)
        return on_cores(partial(play_block, self.setting), self._blocks(), jobs)

    def _blocks(self) -> Iterator[Block]:
        for start in range(0, self.deals, self.block_size):
            deals = range(start, min(start + self.block_size, self.deals))
            for rotation in range(self.rotations):
                yield Block(self.bots, [self._fixture(deal, rotation) for deal in deals])

    def _fixture(self, deal: int, rotation: int) -> Fixture:
        players = len(self.bots)
        if self.rotations == 1:
            return Fixture(self.seed, deal, 0, list(range(players)), opens_at_random=False)
        return Fixture(self.seed, deal, rotation, seeds.seating(self.seed, deal, rotation, players))
