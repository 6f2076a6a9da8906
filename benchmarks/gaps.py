"""Measures the gaps between house bots, and rewrites gaps.toml in each game's folder.

    python -m benchmarks.gaps --cpu-seconds 600
    python -m benchmarks.gaps --game avalanche --players 5 --cpu-seconds 300
    python -m benchmarks.gaps --bot master --afresh --cpu-seconds 900

Each bot plays the one before it, with half of the seats each, on duplicate deals. The next deal
goes to the gap whose variance it should cut the most for a second of CPU. A run adds to what the
file holds for the same versions, so it may be stopped with Ctrl-C and taken up again.
"""

import argparse
import json
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise, product
from math import inf, sqrt
from pathlib import Path
from statistics import fmean

import msgspec

from arena.games import Game, NoSuchGame, find_game, game_ids
from arena.games.registry import package_of
from arena.house import PREFIX, HouseBot, house_bots
from arena.match import play_match
from arena.ratings import elo
from arena.ratings.fit import ELO_PER_NAT
from arena.ratings.gaps import FILE, Gap, Setting, read_gaps
from arena.referee.player import HousePlayer

HEADING = "# Written by `python -m benchmarks.gaps`. Ladders hold their house bots at these gaps.\n"
FEWEST_DEALS = 8
"""A gap with fewer is not written, since its margin cannot be judged."""


@dataclass
class Measurement:
    game: type[Game]
    lower: HouseBot
    upper: HouseBot
    gap: Gap
    seconds: float = 0.0
    deals_timed: int = 0

    @property
    def worth(self) -> float:
        """The variance that one more deal should remove, for each second that it takes.

        A very wide gap counts for less, since an error in it changes few expected scores.
        """
        if self.gap.deals < FEWEST_DEALS or not self.deals_timed:
            return inf
        share = elo.expected(self.gap.points, 0)
        removed = share * (1 - share) * self.gap.margin**2 / (self.gap.deals + 1)
        return removed / (self.seconds / self.deals_timed)

    def play_a_deal(self) -> None:
        gap, began = self.gap, time.process_time()
        players = gap.setting.players
        # At an odd table they take turns to have the extra seat.
        uppers = (players + gap.deals % 2) // 2
        bots = [self.upper] * uppers + [self.lower] * (players - uppers)
        entrants = [HousePlayer(bot) for bot in bots]
        scores = []
        seed = f"gap {gap.upper} {gap.deals}"
        for each in play_match(self.game, gap.setting.variant, entrants, seed, deals=1):
            rank = dict(zip(each.seating, each.played.result.ranks, strict=True))
            pairs = product(range(uppers), range(uppers, players))
            scores += [elo.pair_score(rank[upper], rank[lower]) for upper, lower in pairs]
        add_deal(gap, fmean(scores))
        self.seconds += time.process_time() - began
        self.deals_timed += 1


def add_deal(gap: Gap, share: float) -> None:
    gap.deals += 1
    gap.shares = round(gap.shares + share, 6)
    gap.squares = round(gap.squares + share**2, 6)
    # With a level deal added, so that a clean sweep has a gap and a margin too.
    deals = gap.deals + 1
    mean = (gap.shares + 0.5) / deals
    error = sqrt(max(0.0, (gap.squares + 0.25) / deals - mean**2) / gap.deals)
    gap.points = round(elo.gap(mean), 1)
    gap.margin = round(elo.Z_95 * error * ELO_PER_NAT / (mean * (1 - mean)), 1)


def measurements(game: type[Game], options: argparse.Namespace) -> list[Measurement]:
    table = game(options.players or game.default_players, options.variant)
    setting = Setting.of(game, table.players, table.variant)
    known = {(gap.lower, gap.upper): gap for gap in read_gaps(game) if gap.setting == setting}
    found = []
    for lower, upper in pairwise(house_bots(game).values()):
        if not options.bot or upper.name.removeprefix(PREFIX) in options.bot:
            new = Gap(setting, lower.digest, upper.digest)
            gap = new if options.afresh else known.get((new.lower, new.upper), new)
            found.append(Measurement(game, lower, upper, gap))
    return found


def rewritten(old: list[Gap], new: list[Gap]) -> str:
    """Each new gap takes the place of any for the same table and bot, whatever the versions."""

    def place(gap: Gap) -> tuple[int, str, str]:
        return gap.setting.players, gap.setting.variant, gap.upper.partition("@")[0]

    text = HEADING
    for gap in {place(gap): gap for gap in [*old, *new]}.values():
        fields = msgspec.to_builtins(gap)
        setting = ", ".join(f"{k} = {json.dumps(v)}" for k, v in fields.pop("setting").items())
        text += f"\n[[gap]]\nsetting = {{ {setting} }}\n"
        text += "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items())
    return text


def save(game: type[Game], gaps: list[Gap]) -> None:
    for gap in gaps:
        found = f"{gap.points:.0f} ± {gap.margin:.0f}, from {gap.deals} deals"
        unsaved = "" if gap.deals >= FEWEST_DEALS else ": too few, so it is not written"
        print(f"{game.id:17} {gap.upper} over {gap.lower}: {found}{unsaved}")
    if enough := [gap for gap in gaps if gap.deals >= FEWEST_DEALS]:
        folder = import_module(str(package_of(game.id))).__path__[0]
        Path(folder, FILE).write_text(rewritten(read_gaps(game), enough), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--game", action="append", choices=list(filter(package_of, game_ids())))
    parser.add_argument("--players", type=int, help="by default, the game's usual table")
    parser.add_argument("--variant")
    parser.add_argument("--bot", action="append", help="only the gap below this one: search, ...")
    parser.add_argument("--afresh", action="store_true", help="forget those gaps' earlier deals")
    parser.add_argument("--cpu-seconds", type=float, default=300, help="for all games together")
    options = parser.parse_args()
    games = [find_game(name) for name in options.game or filter(package_of, game_ids())]
    try:
        wanted = [each for game in games for each in measurements(game, options)]
    except NoSuchGame as error:
        parser.error(str(error))
    if not wanted:
        parser.error("No such house bot is installed, with another before it.")
    deadline = time.process_time() + options.cpu_seconds
    with suppress(KeyboardInterrupt):
        while time.process_time() < deadline:
            max(wanted, key=lambda each: (each.worth, -each.gap.deals)).play_a_deal()
    for game in games:
        save(game, [each.gap for each in wanted if each.game is game])


if __name__ == "__main__":
    main()
