"""Whether `snowpit compare` keeps its promises, on real games.

    python -m benchmarks.compare
    python -m benchmarks.compare --table melding-snow:2 --deals 2000 --runs 5000

A pool of duplicate deals is played once against house:greedy, by a good bot and by two copies of a
careless one. Each draws on its own random stream, so none shadows another: the hardest case.
Runs are then resampled from the pool, and read when the command would read them. NEW is the
good bot in just enough of the deals to put it 0 or 30 Elo ahead in the pool, or else in all.

`fixed` is what a test of fixed length on independent deals needs, to find 30 Elo 90% of the time.
`--within 30` asks just what that test asks; the default goes on looking for smaller gains.
"""

import argparse
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from arena.games import Game, find_game, game_ids
from arena.house import stand_in
from arena.local.comparison import match_sizes
from arena.match import play_match
from arena.ratings.elo import Z_95, expected, gap
from arena.ratings.sequential import MOST_GAMES, NEGLIGIBLE_ELO, Reading, SequentialTest, game_score
from arena.referee.player import HousePlayer
from benchmarks import GAME
from benchmarks.strength import settings_of

GAIN = 30
Z_POWER = statistics.NormalDist().inv_cdf(0.9)
GOOD_SLIPS = 0.02
CARELESS_SLIPS = 0.25


class Careless(HousePlayer):
    """house:greedy, but for a share of moves made at random."""

    def __init__(self, game: type[Game], slips: float, stream: str) -> None:
        super().__init__(stand_in(game))
        self._slips, self._own = slips, Random(stream)

    def begin(self, game: Game, seat: int, bot_seed: int) -> None:
        super().begin(game, seat, self._own.getrandbits(31))

    def choose(self, game: Game, legal: Sequence[str], step: int) -> str:
        if self._own.random() < self._slips:
            return self._own.choice(legal)
        return super().choose(game, legal, step)


@dataclass
class Pool:
    """Each is a score by deal and rotation."""

    good: np.ndarray
    careless: np.ndarray
    twin: np.ndarray

    def population(self, elo: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """NEW's deals, OLD's deals, and each pair's chance of being drawn."""
        level = (self.careless.mean() + self.twin.mean()) / 2
        share = min(1.0, (expected(gap(level) + elo, 0) - level) / (self.good.mean() - level))
        new = np.concatenate([self.good, self.good, self.careless, self.twin])
        old = np.concatenate([self.careless, self.twin, self.twin, self.careless])
        chances = np.repeat([max(0.0, share), 1 - share], len(new) // 2)
        return new, old, chances / chances.sum()


def play_pool(game: type[Game], players: int, deals: int) -> Pool:
    def scores(slips: float, stream: str) -> np.ndarray:
        rivals = [HousePlayer(stand_in(game)) for _ in range(players - 1)]
        entrants = [Careless(game, slips, stream), *rivals]
        found = np.zeros((deals, players))
        for each in play_match(game, game.variants[0], entrants, "pool", deals):
            seat = each.seating.index(0)
            found[each.deal, each.rotation] = game_score(seat, each.played.result.ranks)
        return found

    slips = settings_of(game).get("careless_slips", CARELESS_SLIPS)
    return Pool(scores(GOOD_SLIPS, "good"), scores(slips, "careless"), scores(slips, "twin"))


def run(new: np.ndarray, old: np.ndarray, looks: np.ndarray, within: float) -> tuple[Reading, int]:
    """The test's last reading over these deals' scores, and how many deals it took."""
    totals = np.cumsum([new, old, (new - old) ** 2], axis=1)[:, looks - 1].T.tolist()
    for deals, sums in zip(looks.tolist(), totals, strict=True):
        if (reading := SequentialTest(deals, *sums).reading(within)).settled:
            break
    return reading, deals


def fixed_length(pool: Pool) -> float:
    new, old, chances = pool.population(GAIN)
    means = [chances @ side.mean(axis=1) for side in (new, old)]
    squares = [chances @ (side**2).mean(axis=1) for side in (new, old)]
    variance = sum(square - mean**2 for square, mean in zip(squares, means, strict=True))
    return float(2 * (Z_95 + Z_POWER) ** 2 * variance / (means[0] - means[1]) ** 2)


def measure(table: str, deals: int, runs: int, within: float) -> bool:
    game_id, _, size = table.partition(":")
    game = find_game(game_id)
    players = int(size or game.default_players)
    pool, rng = play_pool(game, players, deals), np.random.default_rng(1)
    looks = np.cumsum(list(match_sizes(MOST_GAMES // (2 * players))))
    fixed, met = fixed_length(pool), True
    for elo in (0, GAIN, 1000):
        by_game = pool.population(elo)
        new, old, chances = by_game[0].mean(axis=1), by_game[1].mean(axis=1), by_game[2]
        truth = gap(chances @ new) - gap(chances @ old)
        draws = (rng.choice(len(new), looks[-1], p=chances) for _ in range(runs))
        ends = [run(new[drawn], old[drawn], looks, within) for drawn in draws]
        wanted = ("stronger",) if elo else ("stronger", "weaker")
        called = statistics.fmean(end.verdict in wanted for end, _ in ends)
        held = statistics.fmean(end.interval[0] <= truth <= end.interval[1] for end, _ in ends)
        games = statistics.fmean(2 * players * taken for _, taken in ends)
        print(
            f"{game_id:17} {players:7} {round(truth):8} {called:8.1%} "
            f"{held:6.1%} {games:7.0f} {fixed:7.0f} {1 - games / fixed:6.0%}",
            flush=True,
        )
        met &= held >= 0.95 and (called >= 0.9 if elo else called <= 0.05)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--table", action="append", metavar="GAME[:PLAYERS]")
    parser.add_argument("--deals", type=int, default=500, help="in each pool")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--within", type=float, default=NEGLIGIBLE_ELO, metavar="ELO")
    options = parser.parse_args()
    print("game              players true Elo verdicts   held   games   fixed  saved")
    tables = options.table or [*game_ids(), f"{GAME}:2"]
    met = [measure(table, options.deals, options.runs, options.within) for table in tables]
    sys.exit(None if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
