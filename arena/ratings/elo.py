"""The Elo scale, and the update that moves a rating at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log10

START = 1500.0
PROVISIONAL_GAMES = 100
Z_95 = 1.959964


@dataclass
class Rated:
    rating: float = START
    games: int = 0


def expected(rating: float, opponent: float) -> float:
    return 1 / (1 + 10 ** ((opponent - rating) / 400))


def gap(score: float) -> float:
    """The difference in rating that would give this mean score."""
    return 400 * log10(score / (1 - score))


def interval(rating: float, margin: float | None) -> tuple[float, float] | None:
    return None if margin is None else (round(rating - margin, 1), round(rating + margin, 1))


def is_provisional(games: int, margin: float | None) -> bool:
    """Given its distinct games. A rating that is held has a margin of 0, and needs no games."""
    return games < PROVISIONAL_GAMES and margin != 0


def pair_score(rank: int, other: int) -> float:
    return 0.5 if rank == other else float(rank < other)


def surprise(rating: float, results: Iterable[tuple[float, float]]) -> float:
    """Points scored beyond those expected, over pairs of an opponent's rating and a score."""
    return sum(score - expected(rating, opponent) for opponent, score in results)


def update(table: Sequence[Rated], ranks: Sequence[int], k: float | None = None) -> None:
    """Rate one game, in place. The same object in two seats is one bot, and no pair.

    Unless `k` is given it is 800 / (n + 8) after n games, so that a newcomer moves quickly.
    """
    seats = list(zip(table, ranks, strict=True))
    changes = []
    for bot in {id(bot): bot for bot in table}.values():
        results = [
            (other.rating, pair_score(rank, other_rank))
            for holder, rank in seats
            if holder is bot
            for other, other_rank in seats
            if other is not bot
        ]
        if results:
            step = 800 / (bot.games + 8) if k is None else k
            changes.append((bot, step * surprise(bot.rating, results) / len(results)))
    for bot, change in changes:
        bot.rating += change
        bot.games += 1
