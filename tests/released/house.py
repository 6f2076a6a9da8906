"""Digests of one seeded game for each version of each house bot."""

import json
from hashlib import sha256

from arena.games import find_game, game_ids
from arena.house import house_bots, stand_in
from arena.referee.game import play_game
from arena.referee.player import HousePlayer


def digest(game, bot, others):
    players = game.table_sizes[0]
    table = [HousePlayer(each) for each in [bot, *[others] * (players - 1)]]
    steps = play_game(game(players, game.variants[0]), table, "kept").steps
    return sha256(json.dumps(steps, sort_keys=True).encode()).hexdigest()[:16]


def record(folder):
    lines = [
        f"{digest(game, bot, guide)} {game.id} {game.rules} {bot.name} {bot.version} "
        f"{guide.version}\n"
        for game in map(find_game, game_ids())
        for guide in [stand_in(game)]
        for bot in house_bots(game).values()
    ]
    (folder / "house.txt").write_text("".join(lines))
