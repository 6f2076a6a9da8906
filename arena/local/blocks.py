"""A block: the games that one process of each bot plays. No block holds a deal twice."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from arena.local.bots import LocalBot, Setting
from arena.local.signals import signals_held
from arena.match import MatchGame
from arena.openings import draw_opening
from arena.parameters import Values
from arena.referee.game import new_game, play_game
from arena.referee.program import ProgramPlayer

LONGEST_BLOCK = 256


class Fixture(NamedTuple):
    """A game that is still to be played."""

    seed: str
    deal: int
    rotation: int
    """The bots' own seeds follow from it."""
    seating: list[int]
    """Which of the block's bots sits in each seat."""
    opens_at_random: bool = True
    """If the game has no luck."""
    values: Sequence[Values] = ()
    """For the first of the block's bots, in place of their own."""


class Block(NamedTuple):
    bots: Sequence[LocalBot]
    fixtures: Sequence[Fixture]


def play_block(setting: Setting, block: Block) -> Generator[MatchGame, None, None]:
    game, variant, size = setting.game, setting.variant, len(block.bots)
    with signals_held() as checkpoint, ExitStack() as run:
        players = [setting.player(bot, checkpoint) for bot in block.bots]
        for player in players:
            run.callback(player.close)
        for seed, deal, rotation, seating, opens_at_random, values in block.fixtures:
            checkpoint()
            for player, its_values in zip(players, values, strict=False):
                assert isinstance(player, ProgramPlayer)
                player.values = its_values
            opening = draw_opening(game, size, variant, seed, deal) if opens_at_random else ()
            seated, start = [players[bot] for bot in seating], new_game(game, size, variant)
            played = play_game(start, seated, seed, deal, rotation, opening=opening)
            yield MatchGame(deal, rotation, seating, played)
