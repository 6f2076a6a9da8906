"""The games that a new bot must finish without a fault before it meets other people's."""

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


def run_trial(game: type[Game], variant: str, players: int, bot: Player, seed: str) -> Trial:
    """Play `bot`, which is built already, from every seat. It stops at the first fault."""
    # The random one leads the bot into positions that good play would not.
    opponents = list(islice(cycle([RANDOM, stand_in(game)]), players - 1))
    entrants = [bot, *map(HousePlayer, opponents)]
    for deals in (DEALS, MOST_DEALS):
        games: list[MatchGame] = []
        asked = False
        with closing(play_match(game, variant, entrants, seed, deals)) as match:
            for each in match:
                games.append(each)
                record = each.played.records[each.seating.index(0)]
                asked |= record is None or bool(record.steps)
                if record and record.fault:
                    where = f"Trial game {len(games)}, step {record.fault.step}"
                    return Trial(games, opponents, deals, f"{where}: {account_of(record)}")
        if asked:  # at some tables every move of a game can be forced, which proves nothing
            break
    return Trial(games, opponents, deals, reason=None)
