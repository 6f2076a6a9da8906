"""How right the ratings are: python -m benchmarks.ratings [--ladders 200] [--fields 40]

1. Simulated ladders of 50 bots with known strengths and the house, at tables of four chosen by our
   scheduler, until the bots average 1,000 games. The same games are rated by our fit, by Elo with
   K = 32 and by the `trueskill` package (pip install trueskill).
2. Real duplicate matches among equal bots, whose true ratings are therefore all the same.
"""

import argparse
from collections import Counter
from random import Random
from statistics import fmean, stdev

import trueskill

from arena.games import find_game, game_ids
from arena.house import RANDOM, HouseBot, stand_in
from arena.match import play_match
from arena.ratings import elo
from arena.ratings.fit import fit
from arena.ratings.pairs import Tally
from arena.referee.player import HousePlayer
from benchmarks.simulated_ladder import SimulatedLadder

BOTS, SEATS, GAMES_A_BOT = 50, 4, 1000


def simulated_ladder(seed, game_seconds, with_trueskill):
    ladder = SimulatedLadder(seed, players=SEATS)
    ladder.upload([ladder.rng.gauss(elo.START, 200) for _ in range(BOTS)], game_seconds)
    classic = [elo.Rated() for _ in ladder.field]
    skills = [trueskill.Rating() for _ in ladder.field]
    for ids, games in ladder.matches():
        for ranks in games:
            elo.update([classic[i] for i in ids], ranks, k=32)
            if with_trueskill:
                rated = trueskill.rate([(skills[i],) for i in ids], ranks)
                for i, (skill,) in zip(ids, rated, strict=True):
                    skills[i] = skill
        if (played := fmean(ladder.field[i].games for i in ladder.uploads)) >= GAMES_A_BOT:
            break

    ladder.settle()
    fitted = {i: ladder.fitted[i] for i in ladder.uploads}
    found = {
        "fit, % misordered": ladder.misordered({i: fitted[i].rating for i in fitted}),
        "Elo with K = 32, % misordered": ladder.misordered({i: classic[i].rating for i in fitted}),
        "% of true values in the interval": 100
        * fmean(abs(fitted[i].rating - ladder.truth[i]) <= fitted[i].margin for i in fitted),
        "mean margin": fmean(each.margin for each in fitted.values()),
        "games a bot": played,
    }
    if with_trueskill:
        found["trueskill, % misordered"] = ladder.misordered({i: skills[i].mu for i in fitted})
    return found


def off_the_field(errors, games):
    mean = fmean(errors.values(), [games[bot] for bot in errors])
    return {bot: error - mean for bot, error in errors.items()}


def equal_bots(game, fields, rng):
    """Eight copies of one policy, greedy but for one move in ten, each on its own random stream."""
    greedy = stand_in(game).policy

    def policy(view, legal, own):
        return (RANDOM.policy if own.random() < 0.1 else greedy)(view, legal, own)

    bot, players, deviations = HouseBot("equal", 1, policy), game.default_players, []
    for _ in range(fields):
        tally, played = Tally(), Counter()
        while len(played) < 8 or played.total() < 8 * 120:
            table = rng.sample(range(8), players)
            entrants = [HousePlayer(bot) for _ in table]
            for each in play_match(game, game.variants[0], entrants, rng.randbytes(16).hex(), 4):
                tally.add([table[entrant] for entrant in each.seating], [each.played.result.ranks])
                played.update(table)
        estimates = fit(tally.pairs(), players, anchor=0)
        errors = off_the_field({i: estimate.rating for i, estimate in estimates.items()}, played)
        deviations += [abs(errors[i]) / estimates[i].margin for i in estimates]
    held = fmean(deviation <= 1 for deviation in deviations)
    print(f"{game.id}: {held:.1%} of {len(deviations)} intervals held the truth", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladders", type=int, default=200)
    parser.add_argument("--trueskill", type=int, default=20, help="on this many: it is slow")
    parser.add_argument("--game-seconds", type=float, default=0.05, help="sizes the matches")
    parser.add_argument("--fields", type=int, default=40, help="of equal bots, for each game")
    options = parser.parse_args()
    ladders = [
        simulated_ladder(number, options.game_seconds, number < options.trueskill)
        for number in range(options.ladders)
    ]
    for measure in ladders[0] if ladders else []:
        values = [ladder[measure] for ladder in ladders if measure in ladder]
        margin = elo.Z_95 * stdev(values) / len(values) ** 0.5
        print(f"{measure}: {fmean(values):.2f} ± {margin:.2f} ({len(values)} ladders)", flush=True)
    for game_id in game_ids() if options.fields else []:
        equal_bots(find_game(game_id), options.fields, Random(game_id))


if __name__ == "__main__":
    main()
