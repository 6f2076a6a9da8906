"""Games as environments to learn in. They need `pip install "snowpit[learning]"`.

    table = gym_env("avalanche", opponents=["house:greedy"])
    observation, _ = table.reset(seed=1)
    action = table.action_space.sample(table.action_masks().astype("int8"))
    observation, reward, over, _, _ = table.step(action)

`gym_env` is for one agent among bots, as Gymnasium has it, and `env` for an agent in every seat, as
PettingZoo has it. Both take their games from a `dealer`. docs/learning.md has the spaces and the
rewards.
"""

try:
    from arena.learning.every_seat import Env, env
    from arena.learning.one_seat import GymEnv, gym_env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environments need PettingZoo. Install Snowpit with its extra, ".[learning]".'
    ) from error

__all__ = ["Env", "GymEnv", "env", "gym_env"]
