"""Puts a few lines of Python in a seat."""

import shutil
from pathlib import Path

from arena import languages
from arena.games import find_game
from arena.house import RANDOM
from arena.referee.game import play_game
from arena.referee.player import Allowance, HousePlayer
from arena.referee.program import ProgramPlayer
from arena.source import Source
from sandbox import Limits

EXAMPLE = Path(__file__).parents[1] / "examples" / "bot.py"
MISBEHAVING = Path(__file__).parent / "arena" / "referee" / "misbehaving"
MELDING_SNOW = find_game("melding-snow")


def python_player(box, folder, code, **allowed):
    """`code` may import `talk`. What is not in `allowed` is as on a default ladder."""
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(code)
    shutil.copy(MISBEHAVING / "talk.py", folder)
    allowance = Allowance(**allowed)
    limits = Limits(memory_mb=allowance.memory_mb)
    program = languages.program(Source(folder, "python", "bot.py"), box, limits)
    return ProgramPlayer(box, program, allowance)


def play(*players, games=1):
    """Games of Melding Snow, in which house:random fills the table up to two."""
    table = [*players, HousePlayer(RANDOM)][: max(2, len(players))]
    try:
        return [play_game(MELDING_SNOW(len(table)), table, "seed", deal) for deal in range(games)]
    finally:
        for player in table:
            player.close()
