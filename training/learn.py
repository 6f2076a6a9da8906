"""Teaches a card game's master from nothing, by self-play, and writes its master/weights.hpp.

    python -m training.learn avalanche --games 3000000
    ./scripts/compile

It learns in floating point, so another machine gets other weights, of about the same strength.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from arena import parts
from arena.games import find_game, game_ids

ROOT = Path(__file__).parents[1]
COMPILER = ("g++", "-std=c++20", "-O2", "-ftree-vectorize", "-march=native", "-ffast-math")


def main() -> None:
    learners = {
        game.id: file
        for game in map(find_game, game_ids())
        if (file := parts.path(game, "master/position.hpp"))
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=learners)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    game, folder = find_game(options.game), learners[options.game].parent
    includes = [folder.parent, ROOT / "arena/house/native", ROOT / "arena/ports/include"]
    numbers = [options.games, options.seed, game.default_players, game.table_sizes[0]]
    with tempfile.TemporaryDirectory() as scratch:
        program, source = Path(scratch, "self_play"), ROOT / "training/self_play.cpp"
        flags = [f"-I{each}" for each in includes]
        subprocess.run([*COMPILER, *flags, source, "-o", program], check=True)
        weights = subprocess.check_output([program, *map(str, numbers)])
    (folder / "weights.hpp").write_bytes(weights)


if __name__ == "__main__":
    main()
