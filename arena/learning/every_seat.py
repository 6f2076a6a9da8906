"""A game as a PettingZoo environment, with an agent in every seat."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from arena.encodings import Encoding
from arena.games import OVER, Game, IllegalMove
from arena.learning.dealer import RENDER_MODES, Dealer, checked_render_mode
from arena.ratings.sequential import game_reward

Observation = dict[str, NDArray[Any]]
Env = AECEnv[str, Observation, int | None]


def env(
    game: str,
    players: int | None = None,
    variant: str | None = None,
    render_mode: str | None = None,
) -> Env:
    """By default at the game's usual table size. `render_mode` may be "ansi" or "human"."""
    return OrderEnforcingWrapper(GameEnv(game, players, variant, render_mode))


class GameEnv(Env):
    """As in the bot protocol, a seat with one legal move is not asked, unless it opens the game."""

    def __init__(
        self, game: str, players: int | None, variant: str | None, render_mode: str | None
    ) -> None:
        self.metadata = {"name": f"{game.replace('-', '_')}_v0", "render_modes": RENDER_MODES}
        self.render_mode = checked_render_mode(render_mode)
        self._dealer = Dealer(game, players, variant)
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        features, actions = self._dealer.observation_space(), len(self.encoding.moves)
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, Any] = {
            agent: spaces.Dict(
                observation=deepcopy(features), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        return self._dealer.game

    @game.setter
    def game(self, game: Game) -> None:
        self._dealer.game = game

    @property
    def encoding(self) -> Encoding:
        return self._dealer.encoding

    @encoding.setter
    def encoding(self, encoding: Encoding) -> None:
        self._dealer.encoding = encoding

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._dealer.start(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.actor]

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        return {"observation": self._dealer.observe(seat), "action_mask": self._dealer.mask(seat)}

    def step(self, action: int | None) -> None:
        game = self.game
        if game.actor == OVER:
            self._was_dead_step(action)
            return
        if action is None or (move := self._dealer.actions(game.actor).get(int(action))) is None:
            raise IllegalMove(f"Action {action} is not legal here. Choose one from `action_mask`.")
        self._dealer.play(move)
        if game.actor == OVER:
            self._settle()
        else:
            self.agent_selection = self.agents[game.actor]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._dealer.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to free."""

    def _settle(self) -> None:
        scores, ranks = self.game.scores(), self.game.ranks()
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = game_reward(seat, ranks)
            self.terminations[agent] = True
            self.infos[agent] = {"score": scores[seat], "rank": ranks[seat]}
        self._accumulate_rewards()
