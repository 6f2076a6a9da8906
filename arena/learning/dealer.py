"""Deals one game after another from a seed, and takes each step that is nobody's choice."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from arena import seeds
from arena.encodings import Encoding
from arena.games import CHANCE, Json, find_game
from arena.steps import take_step

RENDER_MODES = ["ansi", "human"]


class Dealer:
    """It is copied and pickled as its steps, since an installed game's state may be anything."""

    def __init__(self, game_id: str, players: int | None, variant: str | None) -> None:
        rules = find_game(game_id)
        self.game = rules(rules.default_players if players is None else players, variant)
        self.encoding = Encoding(game_id, self.game.players, variant)
        self.seed, self.deal = seeds.new_seed(), -1
        self.steps: list[Json] = []
        self._chances = 0

    def __getstate__(self) -> tuple[Any, ...]:
        table = self.game.id, self.game.players, self.game.variant
        return table, self.seed, self.deal, self.steps, self._chances

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Dealer.__init__(self, *state[0])
        _, self.seed, self.deal, self.steps, self._chances = state
        for step in self.steps:
            take_step(self.game, step)

    def observation_space(self) -> spaces.Box[Any]:
        game, rng = type(self.game)(self.game.players, self.game.variant), Random(0)
        while game.actor == CHANCE:  # any position will do to measure an observation
            game.apply_chance(game.draw(rng))
        features = len(self.encoding.observe(game.view(0)))
        return spaces.Box(*self.encoding.bounds, (features,), np.float32)

    def start(self, seed: int | None) -> None:
        """A seed gives the first deal of `snowpit play --seed`. No seed gives the next deal."""
        self.seed, self.deal = (self.seed, self.deal + 1) if seed is None else (str(seed), 0)
        self.game = type(self.game)(self.game.players, self.game.variant)
        self.steps, self._chances = [], 0
        self._take_chances()

    def play(self, move: str) -> None:
        """Make a move, and all the forced ones that follow."""
        self._apply(move)
        while len(legal := self.game.legal()) == 1:
            self._apply(legal[0])

    def observe(self, seat: int) -> NDArray[np.float32]:
        return np.array(self.encoding.observe(self.game.view(seat)), np.float32)

    def actions(self, seat: int) -> dict[int, str]:
        """None for a seat that is not on turn."""
        return self.encoding.actions(seat, self.game.legal()) if seat == self.game.actor else {}

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(len(self.encoding.moves), np.int8)
        mask[list(self.actions(seat))] = 1
        return mask

    def render(self, mode: str | None) -> str | None:
        text = self.game.text([f"player_{seat}" for seat in range(self.game.players)])
        if mode == "human":
            print(text, end="\n\n")
        return text if mode == "ansi" else None

    def _apply(self, move: str) -> None:
        seat = self.game.actor
        self.game.apply(move)
        self.steps.append({"seat": seat, "move": move})
        self._take_chances()

    def _take_chances(self) -> None:
        while self.game.actor == CHANCE:
            record = self.game.draw(seeds.chance_stream(self.seed, self.deal, self._chances))
            self.game.apply_chance(record)
            self.steps.append({"chance": record})
            self._chances += 1


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"There is no render mode {mode!r}. Try 'ansi' or 'human'.")
    return mode
