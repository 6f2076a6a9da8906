"""Lead a worthless single, then take the trick with your best set or run."""

from collections.abc import Sequence
from random import Random

from arena.games.melding_snow import View
from arena.games.melding_snow.cards import PLAYS, points
from arena.house import Effort

VERSION = 1
EFFORT = Effort(steps=800, one_deal=True, per_point=0.2)


def choose(view: View, legal: Sequence[str], rng: Random) -> str:
    if view["phase"] == "gift":
        return next(move for move in ("gift 8", "gift jokers", "gift 4") if move in legal)
    if view["phase"] == "write":
        return _space_for(view["hand_scores"][-1][view["seat"]], view["players"], legal)
    if view["last"] is None:
        return min(legal, key=_as_a_lead)
    return max((move for move in legal if move != "pass"), key=_as_a_reply, default="pass")


def _as_a_lead(move: str) -> tuple[int, int, int]:
    play = PLAYS[move]
    return len(play.cards), points(play.cards), play.ranks[0]


def _as_a_reply(move: str) -> tuple[int, int, int]:
    play = PLAYS[move]
    return len(play.cards), points(play.cards), -play.ranks[0]


def _space_for(score: int, players: int, legal: Sequence[str]) -> str:
    """Low scores go at the top and high ones at the bottom, to earn the bonuses."""
    usual = 20 / players
    ideal = 1 + 1.5 * score / usual
    return min(legal, key=lambda move: abs(int(move[-1]) - ideal))
