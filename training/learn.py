"""Teaches a card game's master by self-play, and writes its master/weights.hpp.

    python -m training.learn avalanche --games 3000000
    ./scripts/compile

It learns in floating point, so another machine gets other weights, of about the same strength.
"""

import argparse
import subprocess

from arena.games import find_game
from training.compiling import LEARNERS, compiled


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=LEARNERS)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--go-on", action="store_true", help="from the weights that it has")
    options = parser.parse_args()
    game = find_game(options.game)
    numbers = [options.games, options.seed, game.default_players, game.table_sizes[0]]
    with compiled("self_play.cpp", game.id, *["-DGO_ON"] * options.go_on) as program:
        weights = subprocess.check_output([program, *map(str, numbers)])
    (LEARNERS[game.id] / "master/weights.hpp").write_bytes(weights)


if __name__ == "__main__":
    main()
