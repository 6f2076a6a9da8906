import pytest

from arena.games import OVER
from arena.games.snowman_meltdown import SnowmanMeltdown
from arena.games.snowman_meltdown.board import SQUARES


def position(*snowmen, coins=(0, 0, 0), moves="", fields=(), **tiles):
    """Seat 0, the suns player, is to move. A square that is not named holds the 1 of moons."""
    game = SnowmanMeltdown(len(snowmen))
    game.tiles = dict.fromkeys(SQUARES, "moons-1") | tiles
    game.suits = ["suns", "crowns", "arms"][: game.players]
    game.snowmen = [[(man[:2], int(man[3])) for man in own.split()] for own in snowmen]
    game.coins, game.phase, game.actor = list(coins[: game.players]), "move", 0
    game.fields[1 : 1 + len(fields)] = fields
    return played(game, moves)


def played(game, moves):
    for move in filter(None, moves.split(", ")):
        game.apply(move)
    return game


def reach(square, tile, suit, coins=0, fields=()):
    game = position(f"{square}:3", "d1:3", coins=(coins, 0), fields=fields, **{square: tile})
    game.suits[0] = suit
    return {move[-2:] for move in game.legal() if move.startswith("move")}


def test_a_stranger_goes_the_tile_s_value_along_its_axis():
    assert reach("b4", "suns-2", "arms") == {"b2"}
    assert reach("a1", "crowns-1", "suns") == {"b4", "d2"}
    assert reach("a1", "arms-1", "suns") == {"b2", "d4"}


def test_a_zero_traps_a_stranger_but_not_its_owner():
    assert reach("b3", "suns-0", "arms") == set()
    assert reach("b3", "suns-0", "suns") == {"b4", "b2"}


def test_an_owner_may_go_one_more_or_less():
    assert reach("b3", "moons-1", "moons") == {"a3", "c3", "d3"}


def test_a_coin_buys_an_adjustment_or_one_step_and_never_both():
    neighbours = {"a2", "a3", "a4", "b2", "b4", "c2", "c3", "c4"}
    assert reach("b3", "suns-1", "arms", coins=1) == neighbours | {"b1"}
    assert reach("b3", "suns-0", "suns", coins=1) == neighbours


@pytest.mark.parametrize(("tile", "left"), [("moons-5", 0), ("suns-5", 1)])
def test_four_squares_from_a_five_is_an_attack_on_the_spot(tile, left):
    game = position("b3:3", "b3:2", coins=(1, 0), b3=tile, moves="move b3 3 b3")
    assert (game.legal(), game.coins[0]) == (["blast 1 2", "holdup 1 2"], left)


def test_two_twos_can_trap_a_snowman_between_them():
    assert reach("a4", "crowns-2", "suns") == {"c2"}
    assert reach("c2", "arms-2", "suns") == {"a4"}


def test_a_field_stops_a_landing_but_not_a_move_over_it():
    assert reach("b4", "suns-2", "arms", fields=["b3"]) == {"b2"}
    assert reach("b4", "suns-2", "arms", fields=["b2"]) == set()
    assert "b3" not in reach("b3", "suns-5", "suns", fields=["b3"])


def test_a_field_lasts_until_its_owner_s_next_turn():
    game = position("a1:3", "c1:3", coins=(1, 0), moves="move a1 3 b1, field b1")
    assert (game.legal(), game.coins) == (["move c1 3 d1", "melt c1 3"], [0, 0])
    assert played(game, "move c1 3 d1").fields == [None, None]


def test_with_no_attack_turns_four_and_eight_are_forced_melts():
    game, forced = position("a1:3", "a3:3"), []
    for turn in range(1, 10):
        if game.legal()[0].startswith("melt"):
            forced.append(turn)
        for _ in range(2):
            game.apply(game.legal()[0])
    assert forced == [4, 8]


def test_a_chosen_melt_adds_to_the_clock_and_an_attack_resets_it():
    game = position("a1:3", "c1:3", moves="melt a1 3, move c1 3 b1")
    assert game.clocks == [1, 1]
    assert played(game, "move a1 2 b1, blast 1 3").clocks == [0, 1]


def test_a_coin_won_by_a_holdup_may_buy_a_field_at_once():
    game = position("a1:3", "b1:3", coins=(0, 1), moves="move a1 3 b1, holdup 1 3")
    assert (game.actor, game.legal()) == (1, ["pay", "refuse"])
    assert played(game.copy(), "refuse").scores() == [3, 2]
    assert (played(game, "pay").actor, game.legal()) == (0, ["field none", "field b1"])


def test_a_victim_with_no_coin_can_only_refuse():
    assert position("a1:3", "b1:3", moves="move a1 3 b1, holdup 1 3").legal() == ["refuse"]


def test_a_player_goes_out_with_their_coins_and_later_out_is_better():
    game = position("a1:3", "b1:1", "d4:1", coins=(0, 4, 0), moves="move a1 3 b1, blast 1 1")
    assert (game.coins, game.actor) == ([0, 0, 0], 2)
    assert (played(game, "melt d4 1").actor, game.ranks()) == (OVER, [1, 3, 2])


def test_the_last_turn_is_played_in_full_and_coins_break_a_tie():
    game = position("a1:3", "d4:3", coins=(2, 1))
    game.turns_left = 1
    assert played(game, "move a1 3 b1").legal() == ["field none", "field b1"]
    assert (played(game, "field none").actor, game.ranks()) == (OVER, [1, 2])
