"""Whole games from a separate implementation of the rules, with each step's legal moves."""

import gzip
import json
from pathlib import Path

import pytest

from arena.games import OVER, find_game

RECORDED = sorted((Path(__file__).parent / "recorded").glob("*.json.gz"))


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.name.removesuffix(".json.gz"))
def test_the_rules_agree_on_every_legal_list_and_the_result(path):
    replay = json.loads(gzip.decompress(path.read_bytes()))
    game = find_game(replay["game"], replay["rules"])(len(replay["players"]), replay["variant"])
    for step in replay["steps"]:
        if "chance" in step:
            game.apply_chance(step["chance"])
        else:
            assert (game.actor, sorted(game.legal())) == (step["seat"], sorted(step["legal"]))
            game.apply(step["move"])
    assert game.actor == OVER
    assert (game.scores(), game.ranks()) == (replay["result"]["scores"], replay["result"]["ranks"])
