"""Whether the scale holds still and leagues are earned: python -m benchmarks.leagues [PART ...]

scale       simulated ladders, run until idle: how often the shown interval holds the true rating
promotion   bots at a known distance from a boss: how many are ever promoted past it
new-site    a real new site with two workers: how long until its ladders are idle
"""

import argparse
import sqlite3
import tempfile
import time
from collections import defaultdict
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import psutil

from arena.house import GREEDY, SEARCH
from arena.ratings.elo import START, Z_95, expected, pair_score
from arena.ratings.fit import fit
from arena.ratings.pairs import Pair
from arena.ratings.scale import rate
from benchmarks.simulated_ladder import HOUSE, SimulatedLadder
from benchmarks.sites import QuietSite, cpu_seconds

NO_MASTERS = list(HOUSE)[:3]


def mismeasured(seed):
    """Each gap is off by a draw from a 95% interval of ±30, and the errors add up the chain."""
    rng, names = Random(seed), list(HOUSE)
    errors = [rng.gauss(0, 30 / Z_95) for _ in names]
    return {name: HOUSE[name] + sum(errors[2 : at + 1]) for at, name in enumerate(names)}


# Each has the size of its field, how far above greedy that lies, and the ladder's options.
SCENES = {
    "40 bots, 300 below greedy to 300 above": (40, (-300, 300), lambda seed: {}),
    "40 bots, 300 to 1,000 above": (40, (300, 1000), lambda seed: {}),
    "150 at once, 300 to 1,000 above": (150, (300, 1000), lambda seed: {}),
    "40 at tables of two": (40, (300, 1000), lambda seed: {"players": 2}),
    "40 with no masters": (40, (300, 1000), lambda seed: {"house": NO_MASTERS}),
    "40 with no masters and no gaps": (
        40,
        (300, 1000),
        lambda seed: {"house": NO_MASTERS, "held": {GREEDY: START}},
    ),
    "40 with each gap off by ±30": (40, (300, 1000), lambda seed: {"held": mismeasured(seed)}),
}


def in_the_end(ladder):
    """The ratings that endless games between the same pairs would give."""
    pairs = []
    for a, b, *results in ladder.tally.pairs():
        games = 10_000 * sum(results)
        wins = round(games * expected(ladder.truth[a], ladder.truth[b]))
        pairs.append(Pair(a, b, wins, 0, games - wins))
    return {id: each.rating for id, each in rate(pairs, ladder.scale).items()}


def settled(seed, bots, span, options):
    ladder = SimulatedLadder(seed, **options(seed))
    ladder.run()
    ladder.upload([START + ladder.rng.uniform(*span) for _ in range(bots)])
    ladder.run()
    uploads, fitted = ladder.uploads, ladder.fitted

    def holding(truth, estimates):
        return 100 * fmean(abs(estimates[i][0] - truth[i]) <= estimates[i][1] for i in uploads)

    def in_its_league(id):
        stronger = [b for b in ladder.duels.bosses if ladder.truth[b.rating_id] > ladder.truth[id]]
        return list(ladder.duels.ahead(id)) == stronger

    anchored = fit(ladder.tally.pairs(), ladder.scale.players, ladder.scale.anchor)
    return {
        "% in the interval": holding(ladder.truth, fitted),
        "% of the ratings in the end": holding(in_the_end(ladder), fitted),
        "% with only greedy held, and intervals about the field": holding(ladder.truth, anchored),
        "mean margin": fmean(fitted[i].margin for i in uploads),
        "% misordered": ladder.misordered({i: fitted[i].rating for i in uploads}),
        "% in their true league": 100 * fmean(map(in_its_league, uploads)),
        "games a bot": fmean(ladder.field[i].games for i in uploads),
    }


def scale(ladders):
    for name, scene in SCENES.items():
        found = [settled(seed, *scene) for seed in range(ladders)]
        print(name)
        for measure in found[0]:
            values = [each[measure] for each in found]
            margin = Z_95 * stdev(values) / sqrt(ladders)
            print(f"  {fmean(values):8.2f} ± {margin:5.2f}  {measure}", flush=True)


def ever_promoted(seed, lead, form):
    """For each of 20 bots, after any match: by our test, and by a plain 95% interval."""
    ladder = SimulatedLadder(seed, house=NO_MASTERS, form=form)
    boss = ladder.duels.bosses[ladder.ids[SEARCH]]
    ladder.upload([HOUSE[SEARCH] + lead] * 20)
    ours, naive, scores = set(), set(), defaultdict(lambda: [0.0, 0])
    for table, games in ladder.matches():
        if boss.rating_id not in table:
            continue
        at = table.index(boss.rating_id)
        for seat, id in enumerate(table):
            scores[id][0] += sum(pair_score(ranks[seat], ranks[at]) - 0.5 for ranks in games)
            scores[id][1] += len(games)
            if scores[id][0] > Z_95 * sqrt(scores[id][1] / 4):
                naive.add(id)
            if ladder.duels.against(id, boss).beats:
                ours.add(id)
    duels = [(id, ladder.duels.against(id, boss)) for id in ladder.uploads]
    return [(id in ours, duel.beats, id in naive, scores[id][1]) for id, duel in duels]


def promotion(ladders):
    print("lead  form  ever promoted  when idle  by a plain interval  games against the boss")
    for lead, form in [(0, 0), (0, 100), (-20, 0), (20, 0), (50, 0), (100, 0)]:
        runs = ladders * (1 if lead else 3)
        bots = [bot for seed in range(runs) for bot in ever_promoted(seed, lead, form)]
        ever, now, naive, games = map(fmean, zip(*bots, strict=True))
        figures = f"{ever:14.1%} {now:10.1%} {naive:20.1%} {games:23.0f}"
        print(f"{lead:4} {form:5} {figures}  ({len(bots)} bots)", flush=True)


def new_site(_):
    """It is idle once no match has been queued or in play for a quarter of a minute."""
    ask = "SELECT count(*), total(status IN ('queued', 'running')), total(games) FROM matches_match"
    with tempfile.TemporaryDirectory() as home:
        began = time.monotonic()
        with QuietSite(Path(home, "data"), "--workers=2") as site:
            database = sqlite3.connect(site.data / "snowpit.sqlite3", 30)
            busy_at, seen = time.monotonic(), 0
            while time.monotonic() < min(busy_at + 15, began + 600):
                matches, unfinished, games = database.execute(ask).fetchone()
                if unfinished or not matches or matches != seen:
                    busy_at, seen = time.monotonic(), matches
                time.sleep(0.5)
            cpu = cpu_seconds(*psutil.Process().children())
    state = "still busy" if unfinished else "idle"
    print(f"{state} after {busy_at - began:.0f} s, {games:.0f} games and {cpu:.0f} s of CPU")


PARTS = {"scale": scale, "promotion": promotion, "new-site": new_site}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="all of them, by default")
    parser.add_argument("--ladders", type=int, default=20, help="for each figure")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part {', '.join(sorted(unknown))}.")
    for part in options.parts or PARTS:
        PARTS[part](options.ladders)
