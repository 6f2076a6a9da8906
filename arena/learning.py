"""A game as a PettingZoo environment. It needs `pip install "snowpit[learning]"`.

    table = env("avalanche", players=3)
    table.reset(seed=1)
    for agent in table.agent_iter():
        observation, reward, over, _, _ = table.last()
        table.step(None if over else table.action_space(agent).sample(observation["action_mask"]))

docs/learning.md has the spaces and the rewards.
"""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena import seeds
from arena.encodings import Encoding
from arena.games import CHANCE, OVER, IllegalMove, find_game
from arena.ratings.sequential import game_score

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environments need PettingZoo. Install Snowpit with its extra, ".[learning]".'
    ) from error

__all__ = ["Env", "env"]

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
        modes = ["ansi", "human"]
        if render_mode not in (None, *modes):
            raise ValueError(f"There is no render mode {render_mode!r}. Try 'ansi' or 'human'.")
        self.metadata = {"name": f"{game.replace('-', '_')}_v0", "render_modes": modes}
        self.render_mode = render_mode
        rules = find_game(game)
        self.game = rules(rules.default_players if players is None else players, variant)
        self.encoding = Encoding(game, self.game.players, variant)
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self._seed, self._deal, self._chances = seeds.new_seed(), -1, 0

        rng = Random(0)  # Any position will do to measure an observation.
        while self.game.actor == CHANCE:
            self.game.apply_chance(self.game.draw(rng))
        features, actions = len(self.encoding.observe(self.game.view(0))), len(self.encoding.moves)
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, Any] = {
            agent: spaces.Dict(
                observation=spaces.Box(*self.encoding.bounds, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the first deal of `snowpit play --seed`. No seed gives the next deal."""
        self._seed, self._deal = (self._seed, self._deal + 1) if seed is None else (str(seed), 0)
        self._chances = 0
        self.game = type(self.game)(self.game.players, self.game.variant)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._take_chances()
        self.agent_selection = self.agents[self.game.actor]

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.encoding.moves), np.int8)
        if seat == self.game.actor:
            mask[list(self._actions())] = 1
        numbers = self.encoding.observe(self.game.view(seat))
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        game = self.game
        if game.actor == OVER:
            self._was_dead_step(action)
            return
        if action is None or (move := self._actions().get(int(action))) is None:
            raise IllegalMove(f"Action {action} is not legal here. Choose one from `action_mask`.")
        game.apply(move)
        self._take_chances()
        while len(game.legal()) == 1:
            game.apply(game.legal()[0])
            self._take_chances()
        if game.actor == OVER:
            self._settle()
        else:
            self.agent_selection = self.agents[game.actor]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = self.game.text(self.possible_agents)
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to free."""

    def _actions(self) -> dict[int, str]:
        return self.encoding.actions(self.game.actor, self.game.legal())

    def _take_chances(self) -> None:
        while self.game.actor == CHANCE:
            stream = seeds.chance_stream(self._seed, self._deal, self._chances)
            self.game.apply_chance(self.game.draw(stream))
            self._chances += 1

    def _settle(self) -> None:
        scores, ranks = self.game.scores(), self.game.ranks()
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 2 * game_score(seat, ranks) - 1
            self.terminations[agent] = True
            self.infos[agent] = {"score": scores[seat], "rank": ranks[seat]}
        self._accumulate_rewards()
