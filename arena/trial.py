"""The games that a new bot must finish without a fault before it meets other people's."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle, islice

from arena.games import Game
from arena.house import RANDOM, HouseBot, stand_in
from arena.match import MOST_DEALS, MatchGame, play_match
from arena.referee.faults import account_of
from arena.referee.player import HousePlayer, Player

DEALS = 2
"""More than one, to show that a process can go on to a second game."""


@dataclass(frozen=True)
class Trial:
    games: list[MatchGame]
    """Entrant 0 is the bot. If it failed, it did so in the last of these."""
    opponents: list[HouseBot]
    deals: int
    reason: str | None
    """Why it failed, for its author; None if it passed."""
    finished: bool = True


def trial_opponents(
    game: type[Game], players: int, substitute: HouseBot | None = None
) -> list[HouseBot]:
    # The random one leads the bot into positions that good play would not.
    return list(islice(cycle([RANDOM, substitute or stand_in(game)]), players - 1))


def run_trial(
    game: type[Game],
    variant: str,
    players: int,
    bot: Player,
    seed: str,
    *,
    should_pause: Callable[[], bool] = lambda: False,
    paused_at: tuple[int, int] = (DEALS, 0),
    substitute: HouseBot | None = None,
) -> Trial:
    """Play `bot`, which is built already, from every seat. It stops at the first fault.

    To go on with one that was paused, give its `deals` and how many games it has had in all.
    """
    opponents = trial_opponents(game, players, substitute)
    entrants = [bot, *map(HousePlayer, opponents)]
    first_deals, done = paused_at
    asked = done > 0
    for deals in (first_deals, MOST_DEALS):
        games: list[MatchGame] = []
        with closing(play_match(game, variant, entrants, seed, deals, done, substitute)) as match:
            for number, each in enumerate(match, done + 1):
                games.append(each)
                record = each.played.records[each.seating.index(0)]
                asked |= record is None or bool(record.steps)
                if record and record.fault:
                    where = f"Trial game {number}, step {record.fault.step}"
                    return Trial(games, opponents, deals, f"{where}: {account_of(record)}")
                # Never after a process's first game, since its second is part of the test.
                if asked and number % DEALS == 0 and number < deals * players and should_pause():
                    return Trial(games, opponents, deals, reason=None, finished=False)
        if asked:  # at some tables every move of a game can be forced, which proves nothing
            break
    return Trial(games, opponents, deals, reason=None)
