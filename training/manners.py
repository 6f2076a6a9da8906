"""What a card game's master gains by searching, in its own manner and in others.

    python -m training.manners avalanche swaps=0 depth=6,habit=10 --games 100

Whole games are too noisy to tell two manners apart. So each manner is asked for a move in the same
positions, and the moves are played out with the cards that the others really held. The gain is in
the share of pairings, over the player network's favourite moves, added up over one seat's game.
"""

import argparse
import subprocess
from collections.abc import Iterator
from random import Random

import msgspec

from arena.games import CHANCE, OVER, Game, Json, find_game
from arena.house import EXPERT, find_house_bot, master
from training.compiling import LEARNERS, compiled


def steps_of(rules: type[Game], rivals: str, seed: int) -> Iterator[Json]:
    """One game, with the views of one seat."""
    game, rng = rules(rules.default_players), Random(seed)
    ours = seed % game.players
    yield {"players": game.players}
    while (seat := game.actor) != OVER:
        if seat == CHANCE:
            yield {"chance": (record := game.draw(rng))}
            game.apply_chance(record)
            continue
        legal, view = game.legal(), game.view(seat)
        bot = find_house_bot(rules, EXPERT if seat == ours else rivals)
        move = legal[0] if len(legal) == 1 else bot.policy(view, legal, rng)
        yield {"move": move, "view": view if seat == ours and len(legal) > 1 else None}
        game.apply(move)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=LEARNERS)
    parser.add_argument("manners", nargs="*", help="changes to the master's, or to its steps")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rivals", default=EXPERT, help="whose moves are the clues")
    parser.add_argument("--steps", type=int)
    options = parser.parse_args()
    rules = find_game(options.game)
    lines = msgspec.json.Encoder().encode_lines(
        [step for seed in range(options.games) for step in steps_of(rules, options.rivals, seed)]
    )
    steps = options.steps or master.settings(rules).master
    with compiled("manners.cpp", rules.id) as program:
        subprocess.run([program, str(steps), *options.manners], input=lines, check=True)


if __name__ == "__main__":
    main()
