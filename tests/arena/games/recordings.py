"""Whole games from a separate implementation of the rules, with each step's legal moves."""

import gzip
import json
from functools import cache
from pathlib import Path

from arena.games import find_game

RECORDED = sorted((Path(__file__).parent / "recorded").glob("*.json.gz"))


@cache
def load(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def recordings_of(game_id):
    return [load(path) for path in RECORDED if path.name.startswith(game_id)]


def positions(replay):
    """The game before each step, with that step, and at the end with None."""
    game = find_game(replay["game"], replay["rules"])(len(replay["players"]), replay["variant"])
    for step in replay["steps"]:
        yield game, step
        if "chance" in step:
            game.apply_chance(step["chance"])
        else:
            game.apply(step["move"])
    yield game, None
