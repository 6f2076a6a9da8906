"""What a review costs, and whether it can be believed.

    python -m benchmarks.review --games 4 --blunders 20
    python -m benchmarks.review --game avalanche --games 0 --blunders 100 --among search

Losses. Each house bot plays copies of itself at the usual table, and each game is reviewed. Among
stronger bots it would soon have no prospects left to lose. Its mean loss a move should fall as its
rating rises. Intervals are 95%, a game being one observation. The CPU time is the whole review's.

Blunders. One move of a game among copies of one house bot is replaced by a blunder, and the bots
play on from there. benchmarks/blunders.py says what a blunder is, without asking any master.
Among weaker bots than the master, their own mistakes may rightly push it out of the three.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from statistics import fmean, stdev
from time import process_time

from arena.games import Game, find_game, game_ids
from arena.house import house_bots, master
from arena.replay import Replay
from arena.review import costliest, review_of
from benchmarks.blunders import played_on, with_a_blunder

TARGET_SECONDS = 5
TARGET_MARKED = 0.8
UNDECIDED = 0.02


def margin(values: Sequence[float]) -> float:
    return 1.96 * stdev(values) / len(values) ** 0.5 if len(values) > 1 else float("inf")


def report_losses(rules: type[Game], games: int, rng: Random) -> None:
    bots = list(house_bots(rules).values())
    losses: dict[str, list[float]] = defaultdict(list)
    seconds = []
    for bot in bots * games:
        replay = played_on(rules, [], [bot] * rules.default_players, rng)
        began = process_time()
        review = review_of(replay)
        seconds.append(process_time() - began)
        losses[bot.name].append(fmean(move.loss for move in review.moves))

    verdict = "met" if fmean(seconds) <= TARGET_SECONDS else "MISSED"
    print(f"  CPU a game: mean {fmean(seconds):.1f} s, most {max(seconds):.1f} s  {verdict}")
    weakest_first = {bot.name: losses[bot.name] for bot in bots if losses[bot.name]}
    for name, own in weakest_first.items():
        print(f"  {name:14} loses {fmean(own):.4f} ± {margin(own):.4f} a move, in {len(own)} games")
    means = [fmean(own) for own in weakest_first.values()]
    in_order = all(weaker > stronger for weaker, stronger in pairwise(means))
    print(f"  in the order of their ratings: {'met' if in_order else 'MISSED'}", flush=True)


def report_blunders(rules: type[Game], games: int, among: str, rng: Random) -> None:
    table = [house_bots(rules)[f"house:{among}"]] * rules.default_players
    planted: list[tuple[Replay, int]] = []
    tried = 0
    while len(planted) < games and tried < 5 * games:
        tried += 1
        if found := with_a_blunder(rules, table, rng):
            planted.append(found)

    in_the_game = in_its_seat = decided = 0
    for replay, step in planted:
        moves = review_of(replay).moves
        own = [move for move in moves if move.seat == replay.steps[step]["seat"]]
        in_the_game += step in [move.step for move in costliest(moves)]
        in_its_seat += step in [move.step for move in costliest(own)]
        [blunder] = [move for move in own if move.step == step]
        decided += not blunder.loss and not UNDECIDED < blunder.prospects < 1 - UNDECIDED
    verdict = "met" if planted and in_the_game >= TARGET_MARKED * len(planted) else "MISSED"
    print(
        f"  of {len(planted)} blunders, planted in {tried} games among house:{among}: "
        f"{in_the_game} in the game's three, {in_its_seat} in their seat's three  {verdict}\n"
        f"  {decided} of those missed were in games that the master held won or lost either way",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--game", action="append", choices=game_ids())
    parser.add_argument("--games", type=int, default=4, help="of each bot, for its mean loss")
    parser.add_argument("--blunders", type=int, default=20)
    parser.add_argument(
        "--among", choices=["greedy", "search", "expert", "master"], default="master"
    )
    parser.add_argument("--seed", default="review")
    options = parser.parse_args()
    for rules in map(find_game, options.game or game_ids()):
        if not master.is_built(rules):
            print(f"{rules.title} has no master here.")
            continue
        print(rules.title, flush=True)
        if options.games:
            report_losses(rules, options.games, Random(options.seed))
        if options.blunders:
            report_blunders(rules, options.blunders, options.among, Random(options.seed))


if __name__ == "__main__":
    main()
