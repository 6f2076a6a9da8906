"""One game of random moves, which each check walks through afresh."""

import json
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Any

from arena.game_errors import MOST_STEPS
from arena.games import CHANCE, OVER, Game, Json

Step = str | Json
"""A move, or a chance record."""


class Violation(Exception):
    """The game does something that no game may."""


class Playthrough:
    def __init__(self, rules: type[Game], players: int, variant: str, seed: str) -> None:
        self.rules, self.players, self.variant, self.seed = rules, players, variant, seed
        self.at = 0
        """How many steps the latest walk has taken."""

    def new_game(self) -> Game:
        return self.rules(self.players, self.variant)

    def rng(self, purpose: str) -> Random:
        return Random(f"{self.seed}/{self.players}/{self.variant}/{purpose}")

    def where(self) -> str:
        return f"{self.players} players, variant {self.variant}, seed {self.seed}, step {self.at}"

    @cached_property
    def steps(self) -> list[Step]:
        return play_on(self.new_game(), self.rng("play"))

    def walk(self, steps: list[Step] | None = None) -> Iterator[Game]:
        """One game object, at the start and then after each step."""
        game, self.at = self.new_game(), 0
        yield game
        for step in self.steps if steps is None else steps:
            take(game, step)
            self.at += 1
            yield game

    def some_positions(self, count: int, purpose: str) -> Iterator[Game]:
        """A walk that stops at the start, the end, and so many positions in between."""
        end = len(self.steps)
        stops = {0, end, *self.rng(purpose).sample(range(end), min(count, end))}
        return (game for game in self.walk() if self.at in stops)


def take(game: Game, step: Step) -> None:
    if isinstance(step, str):
        game.apply(step)
    else:
        game.apply_chance(as_sent(step))


def play_on(game: Game, rng: Random) -> list[Step]:
    """Play at random to the end, and return the steps."""
    steps: list[Step] = []
    while game.actor != OVER:
        require(len(steps) < MOST_STEPS, f"the game has not ended after {MOST_STEPS} steps")
        if game.actor == CHANCE:
            steps.append(game.draw(rng))
        else:
            require(game.actor in range(game.players), f"the actor is {game.actor!r}")
            require(game.legal(), f"seat {game.actor} must act, and has no legal move")
            steps.append(rng.choice(game.legal()))
        take(game, steps[-1])
    return steps


def as_sent(message: object) -> Any:
    """What arrives at the other end of a pipe."""
    return json.loads(json.dumps(message, allow_nan=False))


def fingerprint(game: Game) -> str:
    """All that can be seen of a game from outside."""
    views = [game.view(seat) for seat in range(game.players)]
    return repr([game.actor, game.legal(), game.scores(), views, game.places(), game.log])


def differing(ours: Json, theirs: Json) -> str:
    """The fields in which two messages differ."""
    return ", ".join(key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key))


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Violation(complaint)
