"""How strong the house bots are: the share of pairings won, on duplicate deals.

    python -m benchmarks.strength --bot greedy --deals 1000
    python -m benchmarks.strength --bot search --deals 100 --game avalanche --against greedy

One copy of the bot sits among copies of its opponent, at the game's default table size. A tie is
half a win. A deal with all its rotations is one observation, and the interval is 95%.

A game's folder may hold a strength.toml, with any of these keys:

    greedy_over_random, search_over_greedy   the shares to reach; by default 0.5
    habits           moves, such as "draw", for the opponents always-draw and never-draw
    careless_slips   for benchmarks.compare, how often its careless bot moves at random
"""

import argparse
import statistics
import time
import tomllib
from collections.abc import Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any

from arena import parts
from arena.games import Game, find_game, game_ids
from arena.house import HouseBot, house_bots
from arena.match import play_match
from arena.referee.player import Allowance, HousePlayer, Player

ONE_LINERS = {
    "first": lambda view, legal, rng: legal[0],
    "last": lambda view, legal, rng: legal[-1],
}


class TimedPlayer(HousePlayer):
    """Keeps the default clock, to see how near the bot comes to running out."""

    allowance = Allowance()
    spent_ms = 0.0
    most_of_clock = 0.0

    def begin(self, game: Game, seat: int, bot_seed: int) -> None:
        super().begin(game, seat, bot_seed)
        self._used_ms, self._earned_ms = 0.0, self.allowance.game_ms

    def choose(self, game: Game, legal: Sequence[str], step: int) -> str:
        start = time.process_time()
        move = super().choose(game, legal, step)
        taken_ms = 1000 * (time.process_time() - start)
        self.spent_ms += taken_ms
        self._used_ms += taken_ms
        self._earned_ms += self.allowance.increment_ms
        self.most_of_clock = max(self.most_of_clock, self._used_ms / self._earned_ms)
        return move


def settings_of(game: type[Game]) -> dict[str, Any]:
    file = parts.path(game, "strength.toml")
    return tomllib.loads(file.read_text("utf-8")) if file else {}


def never(habit: str, view: object, legal: Sequence[str], rng: Random) -> str:
    return rng.choice([move for move in legal if move != habit])


def always(habit: str, view: object, legal: Sequence[str], rng: Random) -> str:
    return habit if habit in legal else rng.choice(legal)


def one_liners(game: type[Game]) -> dict[str, HouseBot]:
    policies = dict(ONE_LINERS)
    for habit, policy in product(settings_of(game).get("habits", []), (never, always)):
        policies[f"{policy.__name__}-{habit}"] = partial(policy, habit)
    return {name: HouseBot(name, 1, policy, needs_view=False) for name, policy in policies.items()}


def bots_for(game: type[Game]) -> dict[str, HouseBot]:
    house = {name.removeprefix("house:"): bot for name, bot in house_bots(game).items()}
    return house | one_liners(game)


def shares(
    game: type[Game], ours: list[Player], opponent: HouseBot, seed: str, deals: int
) -> list[float]:
    """For each deal, the share of their pairings with the opponent that our players won."""
    players = game.default_players
    entrants = [*ours, *(HousePlayer(opponent) for _ in range(players - len(ours)))]
    pairs = list(product(range(len(ours)), range(len(ours), players)))
    won = [0.0] * deals
    for entry in play_match(game, game.variants[0], entrants, seed, deals):
        rank = dict(zip(entry.seating, entry.played.result.ranks, strict=True))
        won[entry.deal] += sum((rank[a] < rank[b]) + (rank[a] == rank[b]) / 2 for a, b in pairs)
    return [total / len(pairs) / players for total in won]


def report(game: type[Game], name: str, against: str, options: argparse.Namespace) -> str:
    bots = bots_for(game)
    ours = [TimedPlayer(bots[name]) for _ in range(min(options.copies, game.default_players - 1))]
    by_deal = shares(game, [*ours], bots[against], options.seed, options.deals)
    share = statistics.mean(by_deal)
    margin = 1.96 * statistics.stdev(by_deal) / len(by_deal) ** 0.5
    target = settings_of(game).get(f"{name}_over_{against}", 0.5)
    verdict = "met" if share - margin >= target else "MISSED" if share + margin < target else "near"
    games = options.deals * game.default_players
    return (
        f"{game.id:17} {name} v {against:11} {share:.3f} ± {margin:.3f}  {target:.2f} {verdict:6} "
        f"{games} games, {ours[0].spent_ms / games:.1f} ms a game, "
        f"at most {max(player.most_of_clock for player in ours):.0%} of the clock"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--bot", choices=["greedy", "search", "expert", "master"], default="greedy")
    parser.add_argument("--game", action="append", choices=game_ids())
    parser.add_argument("--against", action="append", help="random, greedy, first, last, ...")
    parser.add_argument("--copies", type=int, default=1, help="seats that the bot takes")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", default="strength")
    options = parser.parse_args()
    usual = ["random" if options.bot == "greedy" else "greedy"]
    games = list(map(find_game, options.game or game_ids()))
    if unknown := set(options.against or []).difference(*map(bots_for, games)):
        parser.error(f"There is no opponent {', '.join(sorted(unknown))}.")
    for game in games:
        for against in options.against or [*usual, *one_liners(game)]:
            if {options.bot, against} <= bots_for(game).keys():
                print(report(game, options.bot, against, options), flush=True)


if __name__ == "__main__":
    main()
