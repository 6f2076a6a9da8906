"""Go out early, since the first player out takes the gift pile of eight."""

from collections.abc import Sequence
from random import Random

from arena.games.melding_snow import View
from arena.games.melding_snow.cards import RANKS

VERSION = 1


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    if view["phase"] == "gift":
        return next(move for move in ("gift 8", "gift jokers", "gift 4") if move in legal)
    if view["phase"] == "write":
        return _space_for(view["hand_scores"][-1][view["seat"]], view["players"], legal)
    plays = [move for move in legal if move != "pass"]
    return max(plays, key=_longest_then_lowest, default="pass")


def _longest_then_lowest(move: str) -> tuple[int, int]:
    cards = move.split()[1:]
    return len(cards), -RANKS.index(cards[0])


def _space_for(score: int, players: int, legal: Sequence[str]) -> str:
    """Low scores go at the top and high ones at the bottom, to earn the bonuses."""
    usual = 20 / players
    ideal = 1 + 1.5 * score / usual
    return min(legal, key=lambda move: abs(int(move[-1]) - ideal))
