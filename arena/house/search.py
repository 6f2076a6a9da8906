"""`house:search`: one determinised search for every game.

It guesses a whole game from its view, tries each move in that guess, and plays on with a simple
policy in every seat. Then it guesses again. All the moves meet the same guesses and the same luck,
so few are needed to tell them apart, and the worse half is dropped after each round of guesses.

Its budget is counted in steps and not in seconds, so one seed gives one game on any machine.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log2
from random import Random
from statistics import fmean
from typing import Any

from arena.games import CHANCE, OVER, Game
from arena.house.bot import HouseBot

VERSION = 1

SETTING_UP = 5
"""What a play-out costs before its first move, in steps."""


@dataclass(frozen=True)
class Effort:
    """How hard to search. A ladder pays for each step, so ask for the least that will do."""

    steps: int = 600
    """The budget for one decision. Trying every move once may take it up to twice as far."""
    depth: int = 200
    """A play-out that is this long is judged by the scores so far."""
    one_deal: bool = False
    """Whether a play-out also stops at the next chance record."""
    per_point: float = 0.02
    """What a point of lead is worth, where finishing ahead of everyone is worth 1."""


@dataclass(frozen=True)
class Search:
    rules: type[Game]
    guide: HouseBot
    """Plays every seat in the play-outs, and makes the move when the search finds none better."""
    effort: Effort

    def __call__(self, view: Any, legal: Sequence[str], rng: Random) -> str:
        usual = self.guide.policy(view, legal, rng)
        others = [move for move in legal if move != usual]
        rng.shuffle(others)  # The budget may not stretch to them all.
        worths: dict[str, list[float]] = {move: [] for move in [usual, *others]}

        spent, rounds = 0, ceil(log2(len(legal)))
        for done in range(1, rounds + 1):
            while spent < self.effort.steps * done / rounds:
                spent += self._try_in_a_guess(view, [usual, *others], worths, rng, spent)
            others = [move for move in others if worths[move]]
            others.sort(key=lambda move: -_gain(worths[move], worths[usual]))
            del others[ceil(len(others) / 2) :]
        if others and _gain(worths[others[0]], worths[usual]) > 0:
            return others[0]
        return usual

    def _try_in_a_guess(
        self, view: Any, moves: list[str], worths: dict[str, list[float]], rng: Random, spent: int
    ) -> int:
        """Add each move's worth in one more guess to `worths`, and return the cost."""
        guess, luck, cost = self.rules.sample(view, rng), rng.getrandbits(64), SETTING_UP
        for move in moves:
            if spent + cost > 2 * self.effort.steps:
                break
            game = guess.copy()
            game.apply(move)
            cost += SETTING_UP + self._play_out(game, Random(luck))
            worths[move].append(self._worth(game, guess.actor))
        return cost

    def _play_out(self, game: Game, rng: Random) -> int:
        policy, needs_view = self.guide.policy, self.guide.needs_view
        for step in range(self.effort.depth):
            seat = game.actor
            if seat == OVER or (seat == CHANCE and self.effort.one_deal):
                return step
            if seat == CHANCE:
                game.apply_chance(game.draw(rng))
            elif len(legal := game.legal()) == 1:
                game.apply(legal[0])
            else:
                game.apply(policy(game.view(seat) if needs_view else None, legal, rng))
        return self.effort.depth

    def _worth(self, game: Game, seat: int) -> float:
        scores, rivals = game.scores(), max(1, game.players - 1)
        worth = self.effort.per_point * (game.players * scores[seat] - sum(scores)) / rivals
        if game.actor == OVER:
            ranks = game.ranks()
            worth += sum((ranks[seat] < rank) - (ranks[seat] > rank) for rank in ranks) / rivals
        return worth


def _gain(worths: list[float], usual: list[float]) -> float:
    """How much better than the usual move one has done, over the guesses that both have met."""
    return fmean(worth - base for worth, base in zip(worths, usual, strict=False))
