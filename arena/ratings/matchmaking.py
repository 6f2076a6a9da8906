"""Who plays next, against whom, and for how long."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from arena.match import MOST_DEALS
from arena.ratings.elo import PROVISIONAL_GAMES

LEADERS = 10
LEADER_MARGIN = 10.0
MARGIN = 20.0
HOUSE_MARGIN = 30.0
# The interval of a bot that wins or loses every game never narrows.
MOST_GAMES = 5000
MOST_HOUSE_GAMES = 1000
# Nor does that of a bot whose matches, this many in a row, only repeat or are voided by the game.
MOST_FRUITLESS = 10
# A held rating needs none, but a new site should have games to watch.
HELD_GAMES = 12
# Leagues count matches, so those against a boss are kept short.
BOSS_MATCH_GAMES = 24

MATCH_SECONDS = 3.0
PLAY_TO_START_RATIO = 5
QUICK_GAME_SECONDS = 0.05
BEARABLE_GAME_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Contender:
    id: int
    owner: int
    games: int
    """Those it has played, and those it is about to."""
    margin: float | None = None
    """Of an upload, as much as its own games can narrow. It is 0 if its rating is held."""
    leader: bool = False
    house: bool = False
    game_seconds: float = 0.0
    start_seconds: float = 0.0
    boss: int | None = None
    """The boss that it must go on playing, to tell which of them is the stronger."""
    master: bool = False
    """It is too slow to fill an empty seat, or to sit in a first rated match."""
    fruitless: int = 0
    """How many of its latest matches brought no new game."""

    @property
    def is_spent(self) -> bool:
        return self.fruitless >= MOST_FRUITLESS

    @property
    def need(self) -> float:
        """At 1 or less it needs no games: its rating has settled, and so has its league."""
        if self.is_spent:
            return 0.0
        return max(self._times_too_wide(), 0.0 if self.boss is None else 2.0)

    def _times_too_wide(self) -> float:
        if self.margin == 0:
            return inf if self.games < HELD_GAMES else 0.0
        if self.games < PROVISIONAL_GAMES or self.margin is None:
            return inf
        if self.games >= (MOST_HOUSE_GAMES if self.house else MOST_GAMES):
            return 0.0
        wanted = HOUSE_MARGIN if self.house else LEADER_MARGIN if self.leader else MARGIN
        return self.margin / wanted


def neediest(contenders: Iterable[Contender], spent: Mapping[int, float]) -> Contender | None:
    """The bot that the next match is for, or None if all have settled.

    A bot with no games goes first. After that owners take turns by the seconds lately `spent` on
    their behalf, so neither slow bots nor many bots buy a larger share.
    """

    def turn(bot: Contender) -> tuple[bool, float, float, int]:
        share = (8 if bot.games < PROVISIONAL_GAMES else 1) / (4 if bot.house else 1)
        return bot.games > 0, spent.get(bot.owner, 0.0) / share, -bot.need, bot.games

    return min((bot for bot in contenders if bot.need > 1), key=turn, default=None)


def seat_table(
    bot: Contender, field: Sequence[Contender], players: int, rng: Random
) -> list[Contender] | None:
    """`bot`, any boss that it needs, and random opponents, one to an owner. None if it has none.

    Much slower opponents are drawn less often, since the match is charged to this bot's owner.
    Newcomers meet each other first, so that after a rush one match rates a whole table of them.
    The house takes the place of a much slower one, who would put off a newcomer's first rating.
    A boss's other challengers come first too, since its seat may cost more than all of theirs.
    """
    affordable = max(bot.game_seconds, QUICK_GAME_SECONDS)

    def welcome(other: Contender) -> float:
        return max(0.1, affordable / max(affordable, other.game_seconds))

    table, drawn = [bot], rng.sample(field, len(field))
    if not bot.games:
        drawn = [other for other in drawn if not other.master]
        drawn.sort(key=lambda other: (other.is_spent, other.games > 0))
        if any(other.house for other in field):
            bearable = max(2 * bot.game_seconds, BEARABLE_GAME_SECONDS)
            drawn = [other for other in drawn if other.game_seconds <= bearable]
    # If games against its boss only repeat, others may still tell something of its rating.
    elif bot.boss is not None and 2 * bot.fruitless < MOST_FRUITLESS:
        table += [other for other in field if other.id == bot.boss]
        drawn.sort(key=lambda other: other.boss != bot.boss)
    for other in drawn:
        if len(table) == players:
            break
        if not any(_clash(other, seated) for seated in table) and rng.random() < welcome(other):
            table.append(other)

    if len(table) < players:
        house = [each for each in field if each.house and not each.master and each.id != bot.id]
        if not house:
            return None
        table += rng.choices(house, [welcome(other) for other in house], k=players - len(table))
    return table


def _clash(one: Contender, other: Contender) -> bool:
    return one.id == other.id if one.house else one.owner == other.owner


def match_deals(table: Sequence[Contender]) -> int:
    """How many deals a match has: a few seconds' worth, and enough to outweigh start-up.

    A bot's matches may only grow with its games so far, since its cost is known from those.
    """
    seconds = max(MATCH_SECONDS, PLAY_TO_START_RATIO * match_seconds(table, 0))
    per_deal = max(1e-4, match_seconds(table, 1) - match_seconds(table, 0))
    trusted = 1 + 4 * min(bot.games for bot in table) // len(table)
    most = MOST_DEALS if table[0].boss is None else BOSS_MATCH_GAMES // len(table)
    return max(1, min(round(seconds / per_deal), trusted, most))


def match_seconds(table: Sequence[Contender], deals: int) -> float:
    return len(table) * sum(bot.start_seconds + deals * bot.game_seconds for bot in table)
