"""What a seat is told, what a variant may set, and what a learner gets."""

from random import Random

import pytest
from pettingzoo.test import api_test

from arena.games import ImpossibleDeal, NoSuchGame, find_game
from arena.house import house_bots
from arena.learning import env
from arena.probing import probe

CONNECT_FOUR = find_game("openspiel-connect-four")
KUHN_POKER = find_game("openspiel-kuhn-poker")
JACK, QUEEN, KING = ({"action": card} for card in range(3))


def dealt(*cards):
    game = KUHN_POKER(2)
    for card in cards:
        game.apply_chance(card)
    return game


def test_a_move_is_an_actions_number_and_the_view_names_it():
    game = CONNECT_FOUR(2)
    assert game.legal() == list("0123456")
    assert game.view(0)["names"]["3"] == "x3"
    game.apply("3")
    assert game.events(1) == [{"type": "move", "seat": 0, "action": 3, "name": "x3"}]
    assert CONNECT_FOUR.sample(game.view(1), Random(0)).state.history() == [3]


def test_in_a_game_with_secrets_a_seat_hears_of_no_card_or_action_but_its_own():
    game = dealt(JACK, KING)
    game.apply("1")
    assert game.events(1) == []
    assert game.events(0) == [{"type": "move", "seat": 0, "action": 1, "name": "Bet", "only": 0}]
    assert game.view(1)["information"] == "2b"
    assert "history" not in game.view(1)
    assert game.view(0) == (lambda twin: twin.apply("1") or twin.view(0))(dealt(JACK, QUEEN))


def test_such_a_game_has_no_search():
    assert list(house_bots(KUHN_POKER)) == ["house:random"]
    assert list(house_bots(CONNECT_FOUR)) == ["house:random", "house:search"]


@pytest.mark.parametrize("record", [JACK, {"action": 7}, {"action": True}, {"action": "1"}, {}])
def test_chance_that_could_not_happen_is_refused(record):
    with pytest.raises(ImpossibleDeal):
        dealt(JACK, record)


def test_simultaneous_moves_are_taken_from_seat_0_and_shown_together():
    game = find_game("openspiel-matrix-rps")(2)
    game.apply("0")
    assert (game.actor, game.events(1), game.view(0)["choice"]) == (1, [], 0)
    game.apply("1")
    assert game.events(0)[-1] == {"type": "reveal", "actions": [0, 1], "names": ["Rock", "Paper"]}
    assert game.ranks() == [2, 1]


def test_a_variant_sets_parameters_and_is_always_written_one_way():
    game = CONNECT_FOUR(2, " rows = 5, columns=4,")
    assert (game.variant, game.legal()) == ("columns=4,rows=5", list("0123"))


@pytest.mark.parametrize(
    ("game", "variant", "problem"),
    [
        ("connect-four", "row=5", "no parameter 'row'. Its parameters: columns=7,"),
        ("connect-four", "small", "Write NAME=VALUE"),
        ("connect-four", "rows=5,rows=6", "rows is given twice"),
        ("connect-four", "rows=five", "must be a whole number, and is 'five'"),
        ("connect-four", "rows=99999999999", "must be a whole number"),
        ("kuhn-poker", "players=3", "no parameter 'players'"),
        ("goofspiel", "imp_info=true", "hides other things"),
        ("hex", "string_rep=other", "OpenSpiel refuses Hex"),
    ],
)
def test_a_wrong_parameter_is_named(game, variant, problem):
    with pytest.raises(NoSuchGame, match=problem):
        find_game(f"openspiel-{game}")(2, variant)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "problem"),
    [("rows=0", "crashes|fails"), ("rows=40000,columns=40000", "MiB|refuses")],
)
def test_parameters_that_would_crash_or_fill_a_process_are_tried_in_another(variant, problem):
    probe(CONNECT_FOUR.id, 2, "rows=5")
    with pytest.raises(NoSuchGame, match=problem):
        probe(CONNECT_FOUR.id, 2, variant)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", ["connect-four", "leduc-poker", "oshi-zumo", "blotto"])
def test_pettingzoo_accepts_it(game):
    api_test(env(f"openspiel-{game}"), num_cycles=30)


def test_a_learner_sees_openspiels_own_tensor_for_the_variant():
    table = env(CONNECT_FOUR.id, variant="columns=4,rows=5")
    table.reset(seed=1)
    table.step(2)
    seen = table.observe("player_1")
    assert list(seen["observation"]) == table.game.state.observation_tensor(1)
    assert list(seen["action_mask"]) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("name", "words"), [("Deal:2", "Chance: Deal:2."), ("chance outcome 3", "Chance outcome 3.")]
)
def test_chance_is_named_once(name, words):
    assert KUHN_POKER.narrate({"type": "chance", "name": name}, ["Ann", "Bo"]) == words
