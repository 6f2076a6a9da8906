import subprocess
import sys

SCRIPT = """
import sys
sys.modules["arena.melds._fast"] = None

from arena import melds
from tests.arena.games.recordings import positions, recordings_of

for game_id in ("melding-snow", "must-not-follow"):
    for game, step in positions(recordings_of(game_id)[0]):
        assert sorted(game.legal()) == sorted((step or {}).get("legal", []))
print(melds.COMPILED)
"""


def test_the_twins_play_the_games_where_the_c_is_not_built(pytestconfig):
    command = [sys.executable, "-c", SCRIPT]
    assert subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True) == "False\n"
