"""Many games at one table, the seats fixed."""

from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import dataclass

from arena.local.bots import LocalBot, Setting
from arena.local.cores import on_cores, usable_cores
from arena.local.signals import signals_held
from arena.referee.game import PlayedGame, new_game, play_game

BLOCK = 16
"""How many games one process of a bot plays. It is fixed, since a bot may remember things, and a
seed must give the same games on any number of cores."""


@dataclass(frozen=True)
class Series:
    setting: Setting
    bots: list[LocalBot]
    seed: str

    def play(self, games: int, jobs: int | None = None) -> Generator[PlayedGame, None, None]:
        """Each game in order, game n being deal n of the seed. By default it uses every core."""
        starts = range(0, games, BLOCK)
        blocks = (range(start, min(start + BLOCK, games)) for start in starts)
        return on_cores(self.play_block, blocks, min(jobs or usable_cores(), len(starts)))

    def play_block(self, deals: range) -> Generator[PlayedGame, None, None]:
        setting = self.setting
        with signals_held() as checkpoint, ExitStack() as run:
            players = [setting.player(bot, checkpoint) for bot in self.bots]
            for player in players:
                run.callback(player.close)
            for deal in deals:
                checkpoint()
                game = new_game(setting.game, len(players), setting.variant)
                yield play_game(game, players, self.seed, deal)
