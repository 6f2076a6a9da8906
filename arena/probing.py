"""Tries a variant of one of OpenSpiel's games in a process of its own.

OpenSpiel checks few of its parameters. A board of a million squares, or of none, would otherwise
fill or crash the site's own process.
"""

import subprocess
import sys
from random import Random

from arena.game_errors import MOST_STEPS
from arena.games import CHANCE, OVER, NoSuchGame, find_game

SECONDS, MEMORY_MB = 10, 1024
_REFUSED = 3


def probe(game_id: str, players: int, variant: str) -> None:
    """Raises NoSuchGame unless a game of random moves can be played to its end."""
    command = [sys.executable, "-m", __name__, game_id, str(players), variant]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise NoSuchGame(f"With {variant}, one game takes more than {SECONDS} seconds.") from None
    if done.returncode == _REFUSED:
        raise NoSuchGame(done.stdout.strip()[-1000:])
    if done.returncode:
        raise NoSuchGame(f"With {variant}, OpenSpiel crashes. Try values nearer the usual ones.")


def _why_not(game_id: str, players: int, variant: str) -> str | None:
    try:
        game, rng = find_game(game_id)(players, variant), Random(0)
        if game.actor == OVER:
            return f"With {variant}, the game is over before it begins."
        for _ in range(MOST_STEPS):
            if game.actor == OVER:
                return None
            if game.actor == CHANCE:
                game.apply_chance(game.draw(rng))
            else:
                game.view(game.actor)
                game.apply(rng.choice(game.legal()))
    except NoSuchGame as error:
        return str(error)
    except MemoryError:
        return f"With {variant}, one game needs more than {MEMORY_MB} MiB."
    except (RuntimeError, LookupError, ValueError) as error:
        return f"With {variant}, OpenSpiel fails in the middle of a game: {error}"
    return f"With {variant}, a game has not ended after {MOST_STEPS:,} steps."


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":  # others refuse this limit
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MB << 20, MEMORY_MB << 20))
    if problem := _why_not(sys.argv[1], int(sys.argv[2]), sys.argv[3]):
        print(problem)
        sys.exit(_REFUSED)
