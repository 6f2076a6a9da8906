"""A bot for Avalanche. RULES.md has the rules, the moves and every field of the view."""

from arena.bot import Turn, run
from arena.games.avalanche import View


def choose(turn: Turn[View]) -> str:
    """Return one of `turn.legal`. Whatever you print goes to your log.

    turn.view       all that your seat knows
    turn.time_ms    the CPU time that you have left in this game
    turn.rng        use this for randomness, and the same seed will give the same games
    turn.sample()   a whole game that fits the view: try moves in it with `apply`
    turn.note       set it to see it beside this move in the replay
    """
    # A first idea, for you to better: the move with the most words plays the most cards.
    most = max(len(move.split()) for move in turn.legal)
    return turn.rng.choice([move for move in turn.legal if len(move.split()) == most])


if __name__ == "__main__":
    run(choose)
