"""What holds for every game's master."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from arena import parts
from arena.games import CHANCE, OVER, find_game
from arena.games.registry import BUILT_IN
from arena.house import EXPERT, MASTER, find_house_bot, master, stand_in
from arena.referee.player import HousePlayer
from benchmarks.strength import settings_of, shares
from tests import services
from tests.released.house import digest

WITH_MASTERS = [game for game in map(find_game, BUILT_IN) if master.is_written(game)]
each_game = pytest.mark.parametrize("game", WITH_MASTERS, ids=lambda game: game.id)


def hasty(game):
    bot = find_house_bot(game, MASTER)
    return replace(bot, policy=replace(bot.policy, steps=bot.policy.steps // 100))


def choices_in(game, seed):
    """Random play reaches corners that good play never does."""
    rng = Random(seed)
    while game.actor != OVER:
        if game.actor == CHANCE:
            game.apply_chance(game.draw(rng))
            continue
        if len(game.legal()) > 1:
            yield game.view(game.actor), game.legal()
        game.apply(rng.choice(game.legal()))


@each_game
def test_it_chooses_and_weighs_legal_moves_at_every_table(game):
    rng, bots = Random(1), [hasty(game), find_house_bot(game, EXPERT)]
    for players in game.table_sizes:
        for variant in game.variants:
            for view, legal in choices_in(game(players, variant), players):
                if rng.random() < 0.3:
                    assert {bot.policy(view, legal, rng) for bot in bots} <= set(legal)
                    found = master.weigh(game, view, rng.choice(legal), 1, effort=0.002)
                    assert found.best in legal
                    assert 0 <= found.after_played <= found.after_best <= 1


@each_game
def test_an_illegal_move_is_not_weighed(game):
    view, _ = next(choices_in(game(game.default_players), 1))
    with pytest.raises(ValueError, match="Not legal here: resign"):
        master.weigh(game, view, "resign", 1)


@each_game
def test_threads_get_the_answers_that_one_would(game):
    turns = list(choices_in(game(game.default_players), 2))[:20]

    def weigh(turn):
        return master.weigh(game, turn[0], turn[1][0], 3, effort=0.02)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(weigh, turns)) == list(map(weigh, turns))


@each_game
def test_even_a_hasty_master_beats_greedy(game):
    narrowly = settings_of(game).get("master_over_greedy")
    deals, least = (40, narrowly) if narrowly else (8, 0.75)
    assert fmean(shares(game, [HousePlayer(hasty(game))], stand_in(game), "masters", deals)) > least


PLAYED = {
    ("melding-snow", 1): ["d78aedad6e90d08c", "0b38da448f623772"],
    ("must-not-follow", 1): ["8979f25fa32a4b02", "e72c8620305df6dd"],
    ("avalanche", 1): ["4fb938add3caf3c2", "6ed6402b23e1b2ea"],
    ("snowball-fight", 1): ["912a13975f62e678", "52248077a661c895"],
    ("snowman-meltdown", 1): ["bbd9efdd8703d4be", "63c4f55fd99602bd"],
}


@pytest.mark.slow
@each_game
def test_a_seed_gives_one_game_on_any_machine_until_the_version_rises(game):
    bots = [find_house_bot(game, name) for name in (EXPERT, MASTER)]
    played = [digest(game, bot, stand_in(game)) for bot in bots]
    assert played == PLAYED[game.id, master.version(game)]


@pytest.mark.matrix
@each_game
def test_the_sanitizers_find_nothing(game, tmp_path):
    folder = parts.path(game, parts.MASTER_SOURCE).parent
    includes = [folder, folder.parents[1] / "house/native", folder.parents[1] / "ports/include"]
    strictly = [
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
        "-D_GLIBCXX_ASSERTIONS",
    ]
    source, program = Path(__file__).with_name("strict_master.cpp"), tmp_path / "master"
    flags = ["-std=c++20", "-O1", *strictly, *(f"-I{each}" for each in includes)]
    subprocess.run([services.program("g++", "g++"), *flags, source, "-o", program], check=True)

    tables = [(players, variant) for players in game.table_sizes for variant in game.variants]
    turns = [turn for seed in range(3) for each in tables for turn in choices_in(game(*each), seed)]
    views = "".join(json.dumps(view) + "\n" for view, _ in turns)
    moves = subprocess.check_output([program], input=views, text=True).splitlines()
    for (_, legal), chosen, best in zip(turns, moves[::2], moves[1::2], strict=True):
        assert {chosen, best} <= set(legal)
