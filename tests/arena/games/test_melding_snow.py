import pytest

from arena.games import IllegalMove, NoSuchGame
from arena.games.melding_snow import MeldingSnow
from arena.games.melding_snow.cards import column_score


def position(*hands, moves=""):
    """Seat 0 leads from these hands; the gift piles are worth 3 and 1."""
    game = MeldingSnow(len(hands))
    game._lay_out([hand.split() for hand in hands], list("8645457J"), list("Q77J"))
    game.phase, game.actor = "play", 0
    for move in filter(None, moves.split(", ")):
        game.apply(move)
    return game


def legal(hand, on):
    return set(position(f"{on} 2", hand, moves=f"play {on}").legal())


def test_a_higher_single_or_any_set_or_run_beats_a_single():
    assert legal(hand="4 4 5 Q K A", on="K") >= {"play A", "play 4 4", "play 4 5"}
    assert not legal(hand="4 4 5 Q K A", on="K") & {"play K", "play Q"}


def test_only_a_longer_or_higher_set_beats_a_set():
    assert legal(hand="4 4 4 5 6 9 9 10 10 A", on="9 9") == {"pass", "play 10 10", "play 4 4 4"}


def test_only_a_longer_or_higher_run_beats_a_run():
    assert legal(hand="4 5 6 10 J A A A A", on="9 10") == {"pass", "play 10 J", "play 4 5 6"}
    assert legal(hand="9 10", on="9 10") == {"pass"}


def test_a_run_does_not_wrap():
    assert set(position("2 A", "5").legal()) == {"play 2", "play A"}


def test_who_passed_may_play_later_and_take_the_trick():
    game = position("5 K", "9 K", "7 K", moves="play 5, pass, play 7, pass, play 9, pass, pass")
    assert game.view(0)["taken"] == [[], ["5", "7", "9"], []]
    assert (game.actor, game.legal()) == (1, ["play K"])


def test_a_player_who_is_out_may_still_take_the_trick():
    game = position("8", "4 5", "4 5", moves="play 8, gift 8, pass, pass")
    assert game.view(0)["taken"] == [["8"], [], []]
    assert game.actor == 1


def test_the_last_trick_is_void_and_both_players_take_a_gift():
    game = position("6 K", "Q", moves="play 6, play Q")
    assert (game.actor, game.legal()) == (1, ["gift 8", "gift 4", "gift jokers"])
    game.apply("gift 8")
    assert (game.actor, game.legal()) == (0, ["gift 4", "gift jokers"])
    game.apply("gift jokers")
    assert game.view(0)["hand_scores"] == [[2, 3]]


@pytest.mark.parametrize(
    ("column", "score"), [([2, 5, 7, 9], 38), ([5, 5, 3, 8], 26), ([9, 7, 5, 2], 23)]
)
def test_each_rise_in_a_column_earns_five(column, score):
    assert column_score(column) == score


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("play 4 6", "not a single, a set or a run"),
        ("play 4", "does not beat 9"),
        ("play A", "the legal moves are pass, play K"),
        ("fold", "the legal moves are pass, play K"),
    ],
)
def test_an_illegal_move_is_told_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        position("9 2", "4 6 K", moves="play 9").apply(move)


def test_a_wrong_table_size_is_named():
    with pytest.raises(NoSuchGame, match="is for 2 to 4 players, not 5"):
        MeldingSnow(5)
