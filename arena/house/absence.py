"""What to say where a game's master has not been compiled."""

from arena.games import Game
from arena.house import master

MASTERS = (master.EXPERT, master.MASTER)
REMEDY = "Install g++ and Python's headers, then install Snowpit again."


def is_uncompiled(game: type[Game]) -> bool:
    return master.is_written(game) and not master.is_built(game)


def why_absent(game: type[Game], name: str) -> str | None:
    """Why that house bot is missing, if it is for want of a compiler."""
    if name in MASTERS and is_uncompiled(game):
        return f"{name} is written in C++, and was not compiled on this machine. {REMEDY}"
    return None
