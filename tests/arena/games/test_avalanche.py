from collections import Counter

import pytest

from arena.games import OVER, ImpossibleDeal
from arena.games.avalanche import Avalanche
from arena.games.avalanche.cards import DECK, packed
from tests.arena.games.recordings import positions, recordings_of


def position(*hands, pile=0, moves=""):
    game = Avalanche(len(hands))
    game.hands, game.pile, game.actor = [packed(hand.split()) for hand in hands], ["3"] * pile, 0
    for move in filter(None, moves.split(", ")):
        game.apply(move)
    return game


@pytest.mark.parametrize("cards", ["4 4", "5 5", "2 2 2", "A A A A"])
def test_more_cards_or_as_many_that_are_no_lower_grow_the_avalanche(cards):
    game = position("4 4 K", f"{cards} K", moves=f"play 4 4, play {cards}")
    assert game.view(0)["table"] == f"4 4 {cards}".split()
    assert game.view(0)["last"] == {"seat": 1, "cards": cards.split()}


def test_a_lower_set_of_the_same_size_stops_it():
    view = position("9 9 9 K", "7 7 7 K", moves="play 9 9 9, play 7 7 7").view(0)
    assert (len(view["neutral"]), view["table"], view["collected"]) == (6, [], [[], []])


def test_a_lower_single_fells_it():
    game = position("9 K", "7 K", "K", moves="play 9, play 7")
    assert (game.scores(), game.actor) == ([2, 0, 0], 2)


def test_fewer_cards_fell_it_even_if_they_are_jokers():
    game = position("4 4 K", "5 5 K", "JK K", moves="play 4 4, play 5 5, play JK")
    assert (game.scores(), game.actor) == ([0, 5, 0], 0)


def test_drawing_needs_a_pile_and_an_empty_table():
    assert position("4 4", "5", pile=1).legal() == ["draw", "play 4", "play 4 4"]
    assert position("4 4", "5", pile=1, moves="play 4").legal() == ["play 5"]
    assert position("4 4", "5", pile=1, moves="draw").legal() == ["play 5"]


@pytest.mark.parametrize(("pile", "drawn"), [(25, 10), (4, 4), (0, 0)])
def test_an_emptied_hand_draws_ten_or_what_is_left(pile, drawn):
    view = position("4", "5 5", "6 6", pile=pile, moves="play 4").view(0)
    assert (len(view["hand"]), view["pile"], view["table"]) == (drawn, pile - drawn, ["4"])


def test_a_player_who_is_out_is_skipped_and_still_collects():
    game = position("9", "7 K", "K K", moves="play 9, play 7, play K")
    assert (game.scores(), game.actor) == ([2, 0, 0], 1)


def test_the_last_hand_and_the_last_avalanche_count_for_nobody():
    game = position("4 6", "5 K", moves="play 4, play 5, play 6")
    assert (game.actor, game.scores(), game.ranks()) == (OVER, [0, 0], [1, 1])


def test_collected_and_uncounted_cards_add_up_to_110():
    for replay in recordings_of("avalanche"):
        *_, (game, _) = positions(replay)
        view = game.view(0)
        uncounted = len(view["neutral"]) + len(view["table"]) + sum(view["hand_sizes"])
        assert sum(game.scores()) + uncounted == 110


def test_a_deal_with_a_seventh_joker_is_refused():
    cards = list((DECK - Counter(["2"]) + Counter(["JK"])).elements())
    with pytest.raises(ImpossibleDeal, match="7 of 'JK', and the deck has 6"):
        Avalanche(2).apply_chance({"hands": [cards[:10], cards[10:20]], "pile": cards[20:]})


def test_the_frame_lays_out_each_set_and_hides_what_a_seat_cannot_see():
    game = position("4 4 K", "5 5 Q", pile=2, moves="play 4 4, play 5 5")
    frame = game.frame(0)
    assert frame["table"] == [{"seat": 0, "cards": ["4", "4"]}, {"seat": 1, "cards": ["5", "5"]}]
    assert (frame["hands"], frame["pile"]) == ([["K"], [None]], [None, None])
    assert game.frame()["hands"] == [["K"], ["Q"]]
