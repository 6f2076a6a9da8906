from random import Random

import pytest

from arena.games import CHANCE, IllegalMove
from arena.games.must_not_follow import MustNotFollow
from arena.games.must_not_follow.cards import PLAYS

SPARE = "R10 B10"


def dealt(*hands, moves="", totals=None, round=0):
    game = MustNotFollow(len(hands))
    game._lay_out([hand.split() for hand in hands])
    game.traders, game.round = list(range(len(hands))), round
    game.totals = totals or game.totals
    game._look_and_declare()
    return played(game, moves)


def played(game, moves):
    for move in filter(None, moves.split(", ")):
        game.apply(move)
    return game


def shedding(*hands, moves=""):
    return played(dealt(*hands, moves=", ".join(["keep"] * len(hands))), moves)


def on_floor(floor, hand):
    """Seat 1 holds the hand, and a red single has set the floor."""
    return shedding(f"R{floor} B3", f"{hand} B3", SPARE, moves=f"play R{floor}")


def test_no_type_is_played_twice_and_the_floor_must_be_met():
    game = shedding(
        "B5 B5 R9 B8 B8 B4 B5", "R5 R6 B3", "R5 B3", moves="play B5 B5, play R5 R6, play R5"
    )
    assert game.legal() == ["pass", "play B5", "play B8"]


def test_a_wild_counts_on_your_own_turn_and_not_for_the_next():
    assert "play B9 B10 BW" not in on_floor(9, "B9 B10 BW").legal()
    assert played(on_floor(8, "B9 B10 BW"), "play B9 B10 BW").floor == 9


def test_a_meld_of_wilds_leaves_the_floor_but_must_still_fit_above_it():
    assert played(on_floor(7, "BW BW"), "play BW BW").floor == 7
    assert "play RW RW" in on_floor(9, "RW RW").legal()
    assert "play RW RW" not in on_floor(10, "RW RW").legal()


def test_only_a_meld_of_three_may_hold_a_card_of_the_other_colour():
    assert {"play B7 R7 R7", "play B4 R5 B6"} <= PLAYS.keys()
    assert not {"play B7 B7 R7", "play B4 R5 R6", "play R5 R5", "play B6 RW"} & PLAYS.keys()


def test_a_red_run_of_four_allows_a_discard_from_six_cards_but_not_from_five():
    six = shedding("R4 R5 R6 R7 B3 BW", SPARE, SPARE, moves="play R4 R5 R6 R7")
    assert (six.actor, six.legal()) == (0, ["discard none", "discard B3", "discard BW"])
    assert (played(six, "discard B3").floor, six.actor) == (4, 1)
    five = shedding("R4 R5 R6 R7 B3", SPARE, SPARE, moves="play R4 R5 R6 R7")
    assert (five.actor, five.phase) == (1, "play")


def test_a_black_four_may_end_the_trick_even_as_a_last_meld():
    game = shedding("B9 B9 B9 B9", "B3 B4", SPARE, moves="play B9 B9 B9 B9")
    assert (game.actor, game.legal()) == (0, ["end", "continue"])
    assert played(game.copy(), "continue").legal() == ["pass"]
    assert played(game, "end").legal() == ["play B3", "play B4"]


def test_each_player_out_scores_one_less():
    game = shedding("B6", "B4 B4", "R3", "B7 B7", moves="play R3, pass, play B6, pass, play B7 B7")
    assert (game.scores(), game.actor) == ([2, 0, 3, 1], CHANCE)


@pytest.mark.parametrize(
    ("totals", "round", "leader"), [([2, 0, 1], 2, 1), ([1, 1, 4], 2, 0), ([1, 4, 1], 2, 2)]
)
def test_with_no_red_three_the_lowest_total_leads(totals, round, leader):
    game = dealt("B4", "B5", "B6", totals=totals, round=round, moves="keep, keep, keep")
    assert game.actor == leader


def test_a_lone_trader_adds_any_wilds_and_shedding_begins():
    game = dealt("R3", "B5", "B6", moves="keep, trade, keep")
    assert len(game.legal()) == 9
    view = played(game, "add BW BW RW").view(0)
    assert (view["phase"], view["wilds"][1]) == ("play", ["RW"])
    assert view["known"][1] == ["BW", "BW", "RW"]


def test_several_traders_add_one_wild_pass_their_hands_and_declare_again():
    game = dealt("B4", "B5", "B6", "R3", moves="trade, keep, trade, trade")
    assert game.legal() == ["add BW", "add RW"]
    played(game, "add BW, add RW, add RW")
    assert game.frame()["hands"] == [["R3", "RW"], ["B5"], ["B4", "BW"], ["B6", "RW"]]
    assert game.view(0)["known"] == [[], [], ["B4", "BW"], ["RW"]]
    assert (played(game, "keep").actor, played(game, "keep, keep").opener) == (2, 0)


def test_a_player_with_no_table_wild_can_only_keep():
    game = dealt("B4", "B5", "B6")
    game.wilds[0] = []
    assert game.legal() == ["keep"]


def test_ties_go_to_the_fewest_table_wilds():
    game = dealt("B4", "B5", "B6", totals=[3, 3, 3])
    game.wilds[1] = ["RW"]
    assert game.ranks() == [2, 1, 2]


def test_the_red_three_is_known_only_when_the_lead_gives_it_away():
    assert shedding("B4 B5", "R3 B6", SPARE).view(2)["known"] == [[], ["R3"], []]
    assert shedding("R3 B5", "B4 B6", SPARE).view(2)["known"] == [[], [], []]


def test_a_sample_never_gives_the_red_three_to_someone_who_did_not_lead():
    view = shedding("B4 B5 B6 B7 B8", "R4 R5 R6 R7 R8", SPARE).view(2)
    guesses = [MustNotFollow.sample(view, Random(n)).frame()["hands"] for n in range(60)]
    assert {("R3" in hands[0], "R3" in hands[1]) for hands in guesses} == {
        (True, False),
        (False, False),
    }


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("play B4 R9", "not a meld"),
        ("play R9", "has had its red single"),
        ("play B4", "below the floor of 7"),
        ("play B9", "the legal moves are pass"),
    ],
)
def test_an_illegal_move_is_told_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        on_floor(7, "B4 R9").apply(move)
