"""A step is a chance record or a move, as a replay has it."""

from arena.games import Game, Json


def take_step(game: Game, step: Json) -> None:
    """For steps of our own making. `arena.replay` checks those of a file."""
    if "chance" in step:
        game.apply_chance(step["chance"])
    else:
        game.apply(step["move"])
