import pytest

from arena.games import OVER
from tests.arena.games.recordings import RECORDED, load, positions


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.name.removesuffix(".json.gz"))
def test_the_rules_agree_on_every_legal_list_and_the_result(path):
    replay = load(path)
    for game, step in positions(replay):
        if step and "move" in step:
            assert (game.actor, sorted(game.legal())) == (step["seat"], sorted(step["legal"]))
    assert game.actor == OVER
    assert (game.scores(), game.ranks()) == (replay["result"]["scores"], replay["result"]["ranks"])
