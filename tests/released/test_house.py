"""Every house bot that a release had is still here, and plays as it did."""

import pytest

from arena.games import find_game
from arena.house import GREEDY, find_version
from tests.released import RELEASES
from tests.released.house import digest

KEPT = {line for each in RELEASES for line in (each / "house.txt").read_text().splitlines()}


@pytest.mark.parametrize("line", sorted(KEPT))
def test_an_old_version_is_kept(line):
    kept, game_id, rules, name, version, greedy = line.split()
    game = find_game(game_id, int(rules))
    guide = find_version(game, GREEDY, int(greedy))
    assert digest(game, find_version(game, name, int(version), guide), guide) == kept
