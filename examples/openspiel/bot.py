"""OpenSpiel's own Monte Carlo tree search, for its games of turns with no secrets."""

import pyspiel

from arena.bot import Turn, run

SIMULATIONS = 1000


def choose(turn: Turn[dict]) -> str:
    state = turn.sample().state
    seed = turn.rng.randrange(2**31)
    search = pyspiel.MCTSBot(
        state.get_game(),
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=2,
        max_simulations=SIMULATIONS,
        max_memory_mb=50,
        solve=True,
        seed=seed,
        verbose=False,
    )
    return str(search.step(state))


run(choose)
