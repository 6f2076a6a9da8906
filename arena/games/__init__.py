"""The rules of every game, and the forward model that bots may import.

A game is a state machine with no I/O and no randomness of its own:

    game = find_game("melding-snow")(players=4)
    while game.actor != OVER:
        if game.actor == CHANCE:
            game.apply_chance(game.draw(rng))
        else:
            game.apply(rng.choice(game.legal()))
    print(game.ranks())
"""

from arena.games.game import (
    CHANCE,
    OVER,
    Game,
    IllegalMove,
    ImpossibleDeal,
    Json,
    NoSuchGame,
    Place,
    RulesError,
    Shuffler,
    rank_by,
)
from arena.games.open_game import OpenGame
from arena.games.registry import find_game, game_ids

__all__ = [
    "CHANCE",
    "OVER",
    "Game",
    "IllegalMove",
    "ImpossibleDeal",
    "Json",
    "NoSuchGame",
    "OpenGame",
    "Place",
    "RulesError",
    "Shuffler",
    "find_game",
    "game_ids",
    "rank_by",
]
