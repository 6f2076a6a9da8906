"""What a game can do, read from what its class defines."""

from functools import cache
from random import Random

from arena.games.game import CHANCE, Game


def has_luck(game: type[Game]) -> bool:
    # OpenSpiel's games all have `draw`, since a parameter may bring in chance.
    return game.draw is not Game.draw and not getattr(game, "luckless", False)


@cache
def can_sample(game: type[Game]) -> bool:
    """Whether it has a forward model. `sample` was once required, so some games have a stub."""
    if game.sample.__func__ is Game.sample.__func__:  # type: ignore[attr-defined]
        return False
    rng, start = Random(0), game(game.default_players)
    while start.actor == CHANCE:
        start.apply_chance(start.draw(rng))
    try:
        return isinstance(game.sample(start.view(start.actor), rng), Game)
    except NotImplementedError:
        return False
