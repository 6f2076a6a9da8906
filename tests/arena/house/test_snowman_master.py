"""What is particular to Snowman Meltdown's master: it sees forced wins, and weighs holdups."""

from random import Random

import pytest

from arena.games.snowman_meltdown import SnowmanMeltdown
from arena.games.snowman_meltdown.board import SQUARES
from arena.house import MASTER, find_house_bot, master


def position(snowmen, coins, **more):
    """Every tile sends a snowman one square east or west."""
    game = SnowmanMeltdown(len(snowmen))
    game.tiles = dict.fromkeys(SQUARES, "moons-1")
    game.suits = ["suns", "arms", "crowns"][: game.players]
    game.snowmen = [[(each[:2], int(each[3])) for each in own.split()] for own in snowmen]
    game.coins, game.phase, game.actor = coins, "move", 0
    vars(game).update(more)
    return game


def move_in(game):
    return find_house_bot(SnowmanMeltdown, MASTER).policy(game.view(0), game.legal(), Random(1))


def weigh(game, move):
    return master.weigh(SnowmanMeltdown, game.view(game.actor), move, seed=1, effort=0.1)


def test_it_spends_a_coin_on_the_last_blast():
    assert move_in(position(["a1:1", "b2:1"], [1, 1])) == "move a1 1 b2"


def test_it_shields_its_last_snowman():
    game = position(["a1:1", "b1:1"], [3, 0], phase="field")
    assert move_in(game) == "field a1"


def test_a_holdup_that_can_be_bought_off_throws_a_win_away():
    game = position(["a1:1", "a1:1"], [0, 9], phase="attack", landed="a1", turns_left=2)
    found = weigh(game, "holdup 1 1")
    assert (found.best, found.after_best, found.after_played) == ("blast 1 1", 1, 0)


def test_it_pays_to_keep_its_snow():
    game = position(["a1:2", "a1:2"], [5, 0], phase="answer", turn=1, landed="a1", held_up=2)
    game.turns_left = 1
    found = weigh(game, "refuse")
    assert (found.best, found.after_played) == ("pay", 0)


def test_a_seat_that_has_outlasted_one_of_two_rivals_is_sure_of_half():
    game = position(["a1:1", "c3:3", ""], [0, 0, 0], out=[2], clocks=[3, 0, 0])
    assert weigh(game, "melt a1 1").after_played == 0.5


@pytest.mark.parametrize(("rival", "prospects"), [("c3:2", 1), ("c3:3", 0.5), ("c3:3 c4:1", 0)])
def test_it_knows_that_the_game_is_cut_off(rival, prospects):
    game = position(["a1:3", rival], [0, 0], turns_left=1)
    assert weigh(game, "move a1 3 b1").after_played == prospects
