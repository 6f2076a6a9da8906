"""Asks the master about each decision of a game, within a bound on its work."""

from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import NamedTuple

from arena.games import Game, NoSuchGame, find_game
from arena.house import EXPERT, find_house_bot, master
from arena.referee.game import play_game
from arena.referee.player import HousePlayer
from arena.replay import Replay, Seat, opening_length, walk
from arena.review.findings import Move, rounded

STANDARD_ERRORS = 2
LEAST_MISTAKE = 0.01
"""A search that guesses nothing reports no error, but is not exact either."""
MOST_WORK = 1.25
"""For one review, in reviews of a usual game."""
MOST_DECISIONS = 3000


class CannotReview(Exception):
    """The message says why."""


class Decision(NamedTuple):
    step: int
    played: str
    game: Game
    """Just before the move, and only until the next decision is taken from the walk."""


def check_has_master(game_id: str, rules: int) -> None:
    """Whether any machine could review such a game."""
    try:
        game = find_game(game_id)
    except NoSuchGame:
        raise CannotReview(f"{game_id} is not installed, so it cannot be reviewed.") from None
    if not master.is_written(game):
        raise CannotReview(f"{game.title} has no master, so its games cannot be reviewed.")
    if rules != game.rules:
        raise CannotReview(
            f"This game was played by version {rules} of the rules of {game.title}, and the "
            f"master knows only version {game.rules}."
        )


def reviewing_rules(replay: Replay) -> type[Game]:
    """The replay's game, if this machine can review it."""
    check_has_master(replay.game, replay.rules)
    if not master.is_built(game := find_game(replay.game)):
        raise CannotReview(
            f"The master of {game.title} is not compiled here, and a review needs it. Install a "
            "C++20 compiler, and then install Snowpit again."
        )
    return game


def weigh_moves(replay: Replay, seat: int | None = None) -> Iterator[Move]:
    """Every seat's decisions, or one seat's. A move gets the same figures either way."""
    rules = reviewing_rules(replay)
    effort = _effort_for(rules, count_decisions(replay))
    for step, played, game in decisions(replay):
        if seat in (None, game.actor):
            found = master.weigh(rules, game.view(game.actor), played, step, effort)
            yield Move(
                step, game.actor, played, found.best, loss_of(found), rounded(found.after_played)
            )


def loss_of(weighing: master.Weighing) -> float:
    """A difference within the noise is no mistake."""
    gap = rounded(weighing.after_best - weighing.after_played)
    return gap if gap >= max(LEAST_MISTAKE, STANDARD_ERRORS * weighing.error) else 0.0


def decisions(replay: Replay) -> Iterator[Decision]:
    """The moves that bots chose: not their only moves, an opening's, or a stand-in's."""
    faulted_at = {fault.seat: fault.step for fault in replay.result.faults}
    opening = opening_length(replay)
    for step, _, _, game in walk(replay):
        is_its_own = opening <= step < faulted_at.get(game.actor, len(replay.steps))
        if is_its_own and len(game.legal()) > 1:
            yield Decision(step, replay.steps[step].get("move", ""), game)


def count_decisions(replay: Replay) -> int:
    """Raises BadReplay at a step that breaks the rules."""
    return sum(1 for _ in decisions(replay))


def _effort_for(rules: type[Game], count: int) -> float:
    """In halves, so that a move's figures seldom depend on how long the game went on after it."""
    if count > MOST_DECISIONS:
        raise CannotReview(
            f"This game has {count:,} moves to weigh. A review takes {MOST_DECISIONS:,} at most."
        )
    effort = 1.0
    while effort * count > MOST_WORK * _usual_decisions(rules):
        effort /= 2
    return effort


@cache
def _usual_decisions(rules: type[Game]) -> float:
    """In a game at the usual table, which is what a master's budget is sized for."""
    expert = find_house_bot(rules, EXPERT)

    def in_a_game(deal: int) -> int:
        game, seats = rules(rules.default_players), range(rules.default_players)
        played = play_game(game, [HousePlayer(expert) for _ in seats], "usual", deal)
        names = [Seat("") for _ in seats]
        return count_decisions(
            Replay(1, rules.id, game.variant, rules.rules, names, played.steps, played.result)
        )

    return fmean(map(in_a_game, range(4)))
