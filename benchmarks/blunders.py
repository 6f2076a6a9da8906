"""Plants a blunder in a game, for benchmarks.review. No master has a say in what one is.

The judge is the Python rules, with house:greedy playing every seat to the end of the game, in deals
guessed from the mover's view. One move in ten is made at random, or where nothing is hidden every
play-out would be the same. A blunder is a move that the judge shows, at 95%, to win at least 0.10
fewer of the seat's pairings than the move that was played. It suspects a move on a few play-outs,
and confirms it on fresh ones. The decisions are tried in a random order, and the first blunder is
kept. The judge is weak and is sometimes wrong, which counts against the review.
"""

from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import fmean, stdev

from arena.games import CHANCE, OVER, Game, Json
from arena.house import HouseBot, stand_in
from arena.replay import Replay, Seat, result_of
from arena.review.accounts import share_won
from arena.review.weighing import decisions

LEAST_COST = 0.10
ONE_SIDED_95 = 1.645
SLIPS = 0.1
DECISIONS_TRIED = 30
MOVES_TRIED = 4
TO_SUSPECT, TO_CONFIRM = 4, 60
"""Guessed deals."""


def played_on(
    rules: type[Game], steps: Sequence[Json], table: Sequence[HouseBot], rng: Random
) -> Replay:
    """A whole game that begins with these steps."""
    game = rules(len(table))
    for step in steps:
        game.apply_chance(step["chance"]) if "chance" in step else game.apply(step["move"])
    steps = [*steps, *_play_out(game, table, rng)]
    seats = [Seat(bot.name) for bot in table]
    return Replay(1, rules.id, game.variant, rules.rules, seats, steps, result_of(game, []))


def with_a_blunder(
    rules: type[Game], table: Sequence[HouseBot], rng: Random
) -> tuple[Replay, int] | None:
    """A game and its blunder's step, or None if the judge found none to plant."""
    sound = played_on(rules, [], table, rng)
    choices = [(step, played, game.copy()) for step, played, game in decisions(sound)]
    for step, played, game in rng.sample(choices, min(DECISIONS_TRIED, len(choices))):
        if blunder := _blunder_in(game, played, rng):
            opening = [*sound.steps[:step], {"seat": game.actor, "move": blunder}]
            return played_on(rules, opening, table, rng), step
    return None


def _blunder_in(game: Game, played: str, rng: Random) -> str | None:
    others = [move for move in game.legal() if move != played]
    tried = rng.sample(others, min(MOVES_TRIED, len(others)))
    first_look = _costs(game, played, tried, TO_SUSPECT, rng)
    suspect = max(tried, key=lambda move: fmean(first_look[move]))
    if fmean(first_look[suspect]) < 2 * LEAST_COST:
        return None
    costs: list[float] = []
    while len(costs) < TO_CONFIRM:
        costs += _costs(game, played, [suspect], TO_CONFIRM // 5, rng)[suspect]
        if fmean(costs) < LEAST_COST:  # to give up early saves time, and admits no more of them
            return None
    least = fmean(costs) - ONE_SIDED_95 * stdev(costs) / len(costs) ** 0.5
    return suspect if least >= LEAST_COST else None


def _costs(
    game: Game, played: str, moves: Sequence[str], deals: int, rng: Random
) -> dict[str, list[float]]:
    """How much worse than `played` each move did, in each guessed deal."""
    rules, seat = type(game), game.actor
    judges = [HouseBot("judge", 1, partial(_with_slips, stand_in(rules)))] * game.players

    def result(guess: Game, move: str, luck: int) -> float:
        ending = guess.copy()
        ending.apply(move)
        _play_out(ending, judges, Random(luck))
        return share_won(ending.ranks(), seat)

    costs: dict[str, list[float]] = {move: [] for move in moves}
    for _ in range(deals):
        guess, luck = rules.sample(game.view(seat), rng), rng.getrandbits(64)
        sound = result(guess, played, luck)
        for move in moves:
            costs[move].append(sound - result(guess, move, luck))
    return costs


def _with_slips(bot: HouseBot, view: Json, legal: Sequence[str], rng: Random) -> str:
    return rng.choice(legal) if rng.random() < SLIPS else bot.policy(view, legal, rng)


def _play_out(game: Game, table: Sequence[HouseBot], rng: Random) -> list[Json]:
    # A stream of its own, so that two lines of play meet the same later deals.
    chance = Random(rng.getrandbits(64))
    steps: list[Json] = []
    while (seat := game.actor) != OVER:
        if seat == CHANCE:
            game.apply_chance(record := game.draw(chance))
            steps.append({"chance": record})
            continue
        legal = game.legal()
        move = legal[0] if len(legal) == 1 else table[seat].policy(game.view(seat), legal, rng)
        game.apply(move)
        steps.append({"seat": seat, "move": move})
    return steps
