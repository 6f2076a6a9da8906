"""The review of a game: what each move cost, in the judgement of the game's master.

    review = review_of(replay)
    for move in costliest(review.moves):
        print(move.step, move.played, move.best, move.loss)

Every figure is in *prospects*: the share of its pairings that a seat can expect to win. `weighing`
asks the master about each move, from that seat's view alone. `accounts` then splits each seat's
result into its mistakes, the others' mistakes and luck. docs/review.md says how to read them.
"""

from collections.abc import Callable

from arena.house import master
from arena.replay import Replay
from arena.review.accounts import accounts_of, swings_of
from arena.review.findings import Account, Move, Review, Swing, costliest
from arena.review.weighing import (
    CannotReview,
    check_has_master,
    count_decisions,
    reviewing_rules,
    weigh_moves,
)

__all__ = [
    "Account",
    "CannotReview",
    "Move",
    "Review",
    "Swing",
    "check_has_master",
    "costliest",
    "count_decisions",
    "review_of",
    "weigh_moves",
]


def review_of(replay: Replay, after_each: Callable[[], None] = lambda: None) -> Review:
    """Raises CannotReview. `after_each` is called for every move, and may raise to stop it."""
    moves = []
    for move in weigh_moves(replay):
        moves.append(move)
        after_each()
    return Review(
        master=master.version(reviewing_rules(replay)),
        moves=moves,
        swings=swings_of(moves, len(replay.players)),
        accounts=accounts_of(replay, moves),
    )
