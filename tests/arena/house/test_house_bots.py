import json
from dataclasses import replace
from random import Random

import pytest

from arena.games import find_game
from arena.games.registry import BUILT_IN
from arena.games.snowball_fight import SnowballFight
from arena.games.snowman_meltdown import SnowmanMeltdown
from arena.games.snowman_meltdown.board import SQUARES
from arena.house import NoSuchHouseBot, find_house_bot, house_bots, master, stand_in
from arena.match import play_match
from arena.referee.game import play_game
from arena.referee.player import HousePlayer
from benchmarks.strength import settings_of

OURS = [find_game(game_id) for game_id in BUILT_IN]
each_game = pytest.mark.parametrize("game", OURS, ids=lambda game: game.id)


def seated(game, *names):
    return [HousePlayer(find_house_bot(game, f"house:{name}")) for name in names]


def share_won(game, bot, opponent, deals):
    entrants = seated(game, bot, *[opponent] * (game.default_players - 1))
    outcomes = []
    for entry in play_match(game, game.variants[0], entrants, "house", deals):
        ranks = list(entry.played.result.ranks)
        own = ranks.pop(entry.seating.index(0))
        outcomes += [(own < rank) + (own == rank) / 2 for rank in ranks]
    return sum(outcomes) / len(outcomes)


@each_game
def test_each_game_has_its_house_bots_in_order_and_greedy_stands_in(game):
    masters = ["house:expert", "house:master"] if master.is_written(game) else []
    assert list(house_bots(game)) == ["house:random", "house:greedy", "house:search", *masters]
    assert stand_in(game).name == "house:greedy"


def test_an_unknown_house_bot_is_named_beside_the_known_ones():
    with pytest.raises(NoSuchHouseBot, match=r"no house:clever\. Its house bots: house:random"):
        find_house_bot(OURS[0], "house:clever")


@each_game
def test_they_play_legally_at_every_size_from_a_view_that_came_as_json(game):
    greedy = find_house_bot(game, "house:greedy")
    search = find_house_bot(game, "house:search").policy
    hasty = replace(search, effort=replace(search.effort, steps=10))

    def over_a_pipe(policy):
        def choose(view, legal, rng):
            return policy(json.loads(json.dumps(view)), legal, rng)

        return HousePlayer(replace(greedy, policy=choose))

    for players in game.table_sizes:
        for variant in game.variants:
            others = [over_a_pipe(greedy.policy) for _ in range(players - 2)]
            table = [over_a_pipe(hasty), *others, *seated(game, "random")]
            assert 1 in play_game(game(players, variant), table, "sizes").result.ranks


@each_game
def test_greedy_beats_random(game):
    by_far = settings_of(game).get("greedy_over_random", 0.5) >= 0.8
    deals, least = (25, 0.8) if by_far else (150, 0.53)
    assert share_won(game, "greedy", "random", deals) > least


@pytest.mark.parametrize(
    "game", [game for game in OURS if "search_over_greedy" in settings_of(game)], ids=lambda g: g.id
)
@pytest.mark.slow
def test_search_beats_greedy(game):
    assert share_won(game, "search", "greedy", deals=16 // game.default_players) > 0.55


@each_game
def test_search_plays_the_same_game_from_the_same_seed(game):
    table = seated(game, "search", *["random"] * (game.default_players - 1))
    first, second = (play_game(game(len(table)), table, "again").steps for _ in range(2))
    assert first == second


def test_search_saves_its_last_snowman_where_greedy_would_not():
    game = SnowmanMeltdown(2)
    game.tiles, game.suits = dict.fromkeys(SQUARES, "moons-1"), ["suns", "arms"]
    game.snowmen, game.coins = [[("a1", 1)], [("b1", 1)]], [2, 0]
    game.phase, game.actor = "field", 0

    def move(name):
        return find_house_bot(type(game), name).policy(game.view(0), game.legal(), Random(1))

    assert (move("house:greedy"), move("house:search")) == ("field none", "field a1")


def test_greedy_picks_at_random_among_equal_targets():
    game = SnowballFight(4)
    game.hands[0], game.actor = ["single"], 0
    greedy = find_house_bot(SnowballFight, "house:greedy").policy
    moves = {greedy(game.view(0), game.legal(), Random(seed)) for seed in range(30)}
    assert moves == {"single 1", "single 2", "single 3"}
