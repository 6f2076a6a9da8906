"""A game as a Gymnasium environment: one agent, with bots in the other seats."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from arena import house, seeds
from arena.encodings import Encoding
from arena.games import OVER, Game, find_game
from arena.learning.dealer import RENDER_MODES, Dealer, checked_render_mode
from arena.learning.opponents import Opponents
from arena.local.bots import Setting
from arena.ratings.sequential import game_reward
from arena.referee.player import Allowance
from arena.replay import result_of

Observation = NDArray[np.float32]
Info = dict[str, Any]

_MOST_DEALS_WITHOUT_A_TURN = 1000


def gym_env(
    game: str,
    opponents: Sequence[str] | str = (),
    players: int | None = None,
    variant: str | None = None,
    render_mode: str | None = None,
    sandbox: str = "none",
) -> "GymEnv":
    """`opponents` are named as on the command line and seated in turn: by default house:greedy."""
    return GymEnv(game, opponents, players, variant, render_mode, sandbox)


class GymEnv(gymnasium.Env[Observation, np.int64]):
    """The agent's seat is drawn for each deal. It is not asked when it has one legal move."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        game: str,
        opponents: Sequence[str] | str = (),
        players: int | None = None,
        variant: str | None = None,
        render_mode: str | None = None,
        sandbox: str = "none",
    ) -> None:
        rules = find_game(game)
        names = [opponents] if isinstance(opponents, str) else list(opponents)
        names = names or [house.stand_in(rules).name]
        players = max(rules.default_players, len(names) + 1) if players is None else players
        self._dealer = Dealer(game, players, variant)
        if len(names) >= players:
            raise ValueError(f"A table of {players} has no room for {len(names)} opponents.")
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = self._dealer.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.moves))
        self.seat = 0
        self._is_playing = False
        setting = Setting(game, self.game.variant, Allowance(), sandbox)
        self._opponents = Opponents(list(islice(cycle(names), players - 1)), setting)

    @property
    def game(self) -> Game:
        return self._dealer.game

    @property
    def encoding(self) -> Encoding:
        return self._dealer.encoding

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action. MaskablePPO looks for a method of this name."""
        return self._dealer.mask(self.seat).astype(bool)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        dealer = self._dealer
        for _ in range(_MOST_DEALS_WITHOUT_A_TURN):
            dealer.start(seed)
            self.seat, *others = seeds.seating(dealer.seed, dealer.deal, 0, self.game.players)
            self._opponents.begin(dealer, others, is_fresh=seed is None)
            if len(legal := self.game.legal()) == 1:
                dealer.play(legal[0])
            self._let_the_others_play()
            if self._is_playing:
                return dealer.observe(self.seat), {"action_mask": dealer.mask(self.seat)}
            seed = None
        raise RuntimeError(f"{self.game.title} never gives the agent a choice.")

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        """An illegal action loses the game, as it would on a ladder."""
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("No game is under way. Call `reset`.")
        dealer, reward = self._dealer, 0.0
        info: Info = {}
        if (move := dealer.actions(self.seat).get(int(action))) is None:
            self._is_playing, reward, info = False, -1.0, {"illegal": True}
        else:
            dealer.play(move)
            self._let_the_others_play()
        if self.game.actor == OVER:
            result = result_of(self.game, self._opponents.faults)
            reward = game_reward(self.seat, result.ranks)
            info = {"score": result.scores[self.seat], "rank": result.ranks[self.seat]}
        info["action_mask"] = dealer.mask(self.seat)
        return dealer.observe(self.seat), reward, not self._is_playing, False, info

    def render(self) -> Any:
        return self._dealer.render(self.render_mode)

    def close(self) -> None:
        self._is_playing = False
        self._opponents.close()

    def _let_the_others_play(self) -> None:
        while self.game.actor not in (self.seat, OVER):
            self._dealer.play(self._opponents.choose(self._dealer))
        self._is_playing = self.game.actor != OVER
        if not self._is_playing:
            self._opponents.finish(self._dealer)
        if self.render_mode == "human":
            self.render()


gymnasium.register("snowpit/Game-v0", f"{__name__}:GymEnv")
