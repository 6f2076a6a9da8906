from collections import Counter

import pytest

from arena.games import CHANCE, OVER, ImpossibleDeal
from arena.games.snowball_fight import SnowballFight
from arena.games.snowball_fight.cards import bare_front, deck
from tests.arena.games.recordings import positions, recordings_of


def front(cards, hits=0):
    words = cards.split()
    return bare_front(hits) | {
        "walls": words.count("wall"),
        "forts": words.count("fort"),
        "damaged": "damaged" in words,
        "pile": "pile" in words,
        "singles": words.count("single"),
        "doubles": words.count("double"),
    }


def position(hand, own="", target="", hits=0, draw_pile=9):
    """Seat 0 has drawn, and is to play; seat 1 is the target."""
    game = SnowballFight(3)
    game.hands[0], game.draw_pile = hand.split(), ["single"] * draw_pile
    game.fronts[:2] = front(own), front(target, hits)
    game.actor = game.turn = 0
    return game


def discards(game):
    return +Counter(game.view(0)["discards"])


@pytest.mark.parametrize(
    ("card", "before", "after", "hits", "discarded"),
    [
        ("single", "wall damaged fort", "damaged fort", 0, "single wall"),
        ("single", "damaged fort", "fort", 0, "single single fort"),
        ("single", "fort", "damaged", 0, ""),
        ("single", "", "single", 1, ""),
        ("double", "wall wall damaged fort", "damaged fort", 0, "double wall wall"),
        ("double", "wall damaged fort", "fort", 0, "double wall fort single"),
        ("double", "fort", "", 0, "double fort"),
        ("double", "wall", "", 1, "double wall"),
        ("double", "damaged", "single", 1, "double fort"),
        ("double", "", "double", 2, ""),
        ("double", "wall fort", "wall", 0, "double fort"),
        ("double", "damaged fort", "damaged", 0, "double fort"),
        ("splat", "pile wall fort", "wall fort", 0, "splat pile"),
    ],
)
def test_the_first_defence_that_fits_applies(card, before, after, hits, discarded):
    game = position(card, own="pile", target=before)
    game.apply(f"{card} 1")
    assert game.view(0)["fronts"][:2] == [front("pile"), front(after, hits)]
    assert discards(game) == Counter(discarded.split())


def test_a_hit_through_a_wall_is_marked_from_the_discards():
    game = position("double", own="pile", target="wall")
    game.discards["single"] = 1
    game.apply("double 1")
    assert (game.fronts[1], discards(game)) == (front("single", 1), {"double": 1, "wall": 1})


def test_a_card_is_discarded_only_when_none_can_be_played():
    assert position("double splat wall").legal() == ["wall"]
    assert position("double splat pile").legal() == ["pile"]
    assert position("double splat double").legal() == ["discard double", "discard splat"]
    assert position("pile", own="pile").legal() == ["discard pile"]


def test_eight_hits_and_an_undefended_double_put_a_player_out():
    game = position("double", own="pile", target="pile" + " single" * 8, hits=8)
    game.hands[1] = ["fort", "splat"]
    game.apply("double 1")
    assert (game.out, game.scores(), game.actor) == ([1], [10, 0, 10], 2)
    assert discards(game) == Counter(single=8, double=1, pile=1, fort=1, splat=1)
    assert game.legal() == ["single 0"]


def test_a_turn_that_begins_with_no_draw_pile_reshuffles_exactly_the_discards():
    game = position("single", target="wall", draw_pile=0)
    game.apply("single 1")
    assert game.actor == CHANCE
    with pytest.raises(ImpossibleDeal, match="2 of 'wall', and the discard pile has 1"):
        game.apply_chance({"pile": ["wall", "wall"]})
    game.apply_chance({"pile": ["wall", "single"]})
    assert (game.actor, game.legal(), discards(game)) == (1, ["wall"], {})


def test_the_game_ends_with_the_2000th_move_and_fewest_hits_win():
    game = position("single", hits=3)
    game.moves = 1999
    game.apply("single 2")
    assert (game.actor, game.ranks()) == (OVER, [1, 3, 2])


def test_the_whole_deck_is_still_there_at_the_end():
    for replay in recordings_of("snowball-fight"):
        *_, (game, _) = positions(replay)
        cards = Counter(card for place in game.places() for card in place.pieces)
        assert cards == deck(game.players)
