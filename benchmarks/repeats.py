"""Openings, and the discount for repeats: python -m benchmarks.repeats [--runs 200]

It needs the extra `openspiel`. Its bots have no randomness: each hashes the position with its name.

1. Comparisons of two such bots at Connect Four, which are equally strong on average, with and
   without openings and the discount. Every verdict claims more than chance would give.
2. Ladders at tic-tac-toe, whose games repeat by honest chance, against ratings from far more games.
3. How many of the openings of each game with no luck leave a move that wins at once.
"""

import argparse
from collections import Counter
from hashlib import sha256
from itertools import combinations
from statistics import fmean, median, stdev

import numpy as np

from arena import seeds
from arena.games import OVER, find_game
from arena.games.registry import openspiel_ids
from arena.games.traits import has_luck
from arena.house import HouseBot
from arena.match import MatchGame, play_match
from arena.openings import draw_opening
from arena.ratings.pairs import Tally, as_totals, discounted
from arena.ratings.repeats import count_repeats
from arena.ratings.scale import Scale, rate
from arena.ratings.sequential import SequentialTest, Variety, game_score
from arena.referee.game import play_game
from arena.referee.player import HousePlayer
from arena.steps import take_step

FOUR, THREE = "openspiel-connect-four", "openspiel-tic-tac-toe"
DEALS = 100
CARES = [0, 0.3, 0.6, 0.9]


def fixed(name):
    def policy(view, legal, rng):
        number = int.from_bytes(sha256(f"{name}{view['history']}".encode()).digest())
        return legal[number % len(legal)]

    return HousePlayer(HouseBot(name, 1, policy))


def from_the_first_position(rules, entrants, seed):
    for rotation in range(2):
        seating = seeds.seating(seed, 0, rotation, 2)
        played = play_game(rules(2), [entrants[each] for each in seating], seed, 0, rotation)
        yield MatchGame(0, rotation, seating, played)


def comparison(run, openings, discount):
    rules, test, variety = find_game(FOUR), SequentialTest(), Variety()
    for deal in range(DEALS):
        scores, fingerprints, seed = [], [], f"{run}/{deal}"
        for name in ("new", "old"):
            entrants = [fixed(f"{name}{run}"), fixed(f"opponent{run}")]
            if openings:
                games = list(play_match(rules, "standard", entrants, seed, 1))
            else:
                games = list(from_the_first_position(rules, entrants, seed))
            ranks = [(game.seating.index(0), game.played.result.ranks) for game in games]
            scores.append(fmean(game_score(*each) for each in ranks))
            fingerprints.append([each for game in games for each in game.fingerprints([0, 1])])
        test.add(*scores, variety.add(*fingerprints) if discount else 1)
        if test.reading().settled or test.is_exhausted:
            break
    return test.reading()


def compare_equal_bots(runs):
    for openings, discount in [(False, False), (False, True), (True, True)]:
        readings = [comparison(run, openings, discount) for run in range(runs)]
        claims = [each for each in readings if each.verdict != "undecided"]
        boldest = max(claims, key=lambda each: each.elo, default=None)
        print(f"{openings=} {discount=}: {len(claims)} verdicts in {runs}; {boldest}", flush=True)


def careful(care):
    """With that chance it takes the centre, a corner or else a side, and otherwise any square."""

    def policy(view, legal, rng):
        return min(legal, key="402681357".index) if rng.random() < care else rng.choice(legal)

    return HousePlayer(HouseBot(str(care), 1, policy))


def ladder(seed, deals):
    """The ratings with and without the discount, and the share of games that were repeats."""
    rules, tally, repeats = find_game(THREE), Tally(), []
    for table in combinations(range(len(CARES)), 2):
        entrants, fingerprints = [careful(CARES[bot]) for bot in table], []
        for game in play_match(rules, "standard", entrants, f"{seed}/{table}", deals):
            tally.add([table[each] for each in game.seating], [game.played.result.ranks])
            fingerprints += game.fingerprints(table)
        repeats.append(count_repeats(fingerprints))
    totals, scale = as_totals(tally.pairs()), Scale(2, 0, {0: 1500}, [0])
    return rate(discounted(totals, repeats), scale), rate(totals, scale), fmean(repeats) / deals / 2


def rate_honest_repeats(runs):
    _, truth, _ = ladder("truth", 20_000)
    ladders = [ladder(run, 500) for run in range(runs)]
    print(f"{fmean(each[2] for each in ladders):.0%} of the games were repeats")
    for bot in range(1, len(CARES)):
        shifts = [ours[bot].rating - plain[bot].rating for ours, plain, _ in ladders]
        errors = np.array([ours[bot].rating - truth[bot].rating for ours, _, _ in ladders])
        margins = np.array([ours[bot].margin for ours, _, _ in ladders])
        print(
            f"{truth[bot].rating:.0f} ± {truth[bot].margin:.0f}: the discount moved it by "
            f"{fmean(shifts):+.2f} ± {2 * stdev(shifts) / runs**0.5:.2f}; its interval of "
            f"± {margins.mean():.0f} held the truth in {np.mean(abs(errors) <= margins):.0%}",
            flush=True,
        )


def wins_at_once(game):
    for move in game.legal():
        (after := game.copy()).apply(move)
        if after.actor == OVER and after.ranks()[game.actor] < max(after.ranks()):
            return True
    return False


def survey_openings(deals):
    found = Counter()
    for rules in map(find_game, openspiel_ids()):
        if has_luck(rules):
            continue
        players, lengths, won = rules.default_players, [], 0
        for deal in range(deals):
            game = rules(players)
            for step in (opening := draw_opening(rules, players, "standard", "survey", deal)):
                take_step(game, step)
            lengths.append(len(opening))
            won += bool(opening) and wins_at_once(game)
        found.update(games=1, deals=deals, won=won, empty=lengths.count(0))
        if won or 0 in lengths:
            print(f"{rules.id}: {median(lengths)} steps, {lengths.count(0)} empty, {won} won")
    print(dict(found))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    runs = parser.parse_args().runs
    compare_equal_bots(runs)
    rate_honest_repeats(runs // 4)
    survey_openings(runs)


if __name__ == "__main__":
    main()
