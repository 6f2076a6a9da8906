import copy
import json
from random import Random

import pytest

from arena.games import CHANCE, OVER, find_game
from arena.house import master
from arena.replay import FaultAt, read_replay, result_of, walk
from arena.review import (
    Account,
    CannotReview,
    Move,
    Swing,
    costliest,
    review_of,
    weigh_moves,
    weighing,
)
from arena.review.accounts import accounts_of, swings_of
from arena.review.weighing import decisions, loss_of
from tests.replays import GAMES, at_every_table, played
from tests.reviews import REVIEWED, made_up_review, quick_master  # noqa: F401

pytestmark = pytest.mark.usefixtures("quick_master")


@pytest.fixture
def replay():
    return read_replay(json.dumps(played(find_game(REVIEWED), ["Ann", "Bo", "Cy"])).encode())


def move(step, seat, before, after):
    return Move(step, seat, "played", "best", round(before - after, 4), after)


@pytest.mark.parametrize(
    ("after_best", "after_played", "error", "loss"),
    [
        (0.6, 0.5, 0.04, 0.1),
        (0.6, 0.5, 0.06, 0),
        (0.505, 0.5, 0, 0),
        (0.5, 0.6, 0, 0),
    ],
)
def test_a_difference_within_the_noise_is_no_mistake(after_best, after_played, error, loss):
    assert loss_of(master.Weighing("best", after_best, after_played, error)) == loss


def test_the_three_costliest_mistakes_are_marked_and_never_a_sound_move():
    moves = [move(step, 0, 0.5, after) for step, after in enumerate([0.4, 0.5, 0.1, 0.45, 0.3])]
    assert [each.step for each in costliest(moves)] == [2, 4, 0]
    assert [each.step for each in costliest(moves[:2])] == [0]


@pytest.mark.slow
@pytest.mark.parametrize("game", [game for game in GAMES if master.is_built(find_game(game))])
def test_each_move_gets_a_legal_best_at_the_smallest_and_largest_table(game):
    tables = sorted(at_every_table(game), key=lambda replay: len(replay.players))
    for replay in (tables[0], tables[-1]):
        legal = {step: list(game.legal()) for step, _, game in decisions(replay)}
        found = review_of(replay)
        assert [each.step for each in found.moves] == list(legal)
        for each in found.moves:
            step = replay.steps[each.step]
            assert (step["seat"], step["move"]) == (each.seat, each.played)
            assert each.best in legal[each.step]
            assert each.loss == 0 or each.best != each.played
            assert 0 <= each.prospects <= each.prospects_before <= 1.0001
        assert sum(account.luck for account in found.accounts) == pytest.approx(0, abs=0.001)


def test_one_seat_alone_gets_the_figures_that_it_gets_among_all(replay):
    own = [each for each in weigh_moves(replay) if each.seat == 1]
    assert own
    assert list(weigh_moves(replay, seat=1)) == own


def test_a_move_is_weighed_the_same_whatever_was_hidden_from_its_seat(replay, monkeypatch):
    monkeypatch.setattr(weighing, "_effort_for", lambda rules, count: 1)
    first = next(decisions(replay))
    seat, view = first.game.actor, first.game.view(first.game.actor)
    other = copy.deepcopy(replay)
    hands = other.steps[0]["chance"]["hands"]
    left, right = (each for each in range(3) if each != seat)
    hands[left], hands[right] = hands[right], hands[left]
    del other.steps[first.step + 1 :]
    game, rng = [*walk(other)][-1].game, Random(1)
    while game.actor != OVER:
        assert game.actor != CHANCE
        other.steps.append({"seat": game.actor, "move": rng.choice(game.legal())})
        game.apply(other.steps[-1]["move"])

    assert other.steps[0] != replay.steps[0]
    assert next(decisions(other)).game.view(seat) == view
    assert next(weigh_moves(other)) == next(weigh_moves(replay))


def test_a_stand_ins_moves_are_not_the_bots_and_the_fault_is_not_luck(replay):
    winner = replay.result.ranks.index(1)
    own = [step for step, _, game in decisions(replay) if game.actor == winner]
    replay.result = result_of([*walk(replay)][-1].game, [FaultAt(winner, "crash", own[4])])
    found = review_of(replay)
    assert [each.step for each in found.moves if each.seat == winner] == own[:4]
    made_up = made_up_review(replay, {winner: [0, 0, 0, 0.2]})
    assert made_up.accounts[winner] == Account(result=0, luck=0, mistakes=0.2, gifts=0, faults=-0.3)


def test_a_result_is_split_into_luck_its_mistakes_and_the_others(replay):
    first, second, third = sorted(range(3), key=replay.result.ranks.__getitem__)
    moves = made_up_review(replay, {first: [0.1, 0.2], second: [0.4]}).moves
    accounts = accounts_of(replay, moves)
    assert [
        (own.result, own.mistakes, own.gifts, own.luck)
        for own in (accounts[first], accounts[second], accounts[third])
    ] == [(1, 0.3, 0.2, 0.6), (0.5, 0.4, 0.15, 0.25), (0, 0, 0.35, -0.85)]


def test_a_swing_is_luck_only_if_no_mistake_explains_it():
    moves = [move(1, 0, 0.5, 0.2), move(2, 1, 0.8, 0.8), move(3, 0, 0.6, 0.6)]
    assert swings_of(moves, players=2) == [Swing(step=3, seat=0, luck=0.4)]


def test_a_long_game_gets_no_more_work_than_the_bound(replay, monkeypatch):
    efforts, weigh = [], master.weigh
    monkeypatch.setattr(master, "weigh", lambda *given: efforts.append(given[-1]) or weigh(*given))
    monkeypatch.setattr(weighing, "_usual_decisions", lambda rules: 20)
    review_of(replay)
    assert len(efforts) > 50
    assert 12.5 < sum(efforts) <= 25

    monkeypatch.setattr(weighing, "MOST_DECISIONS", 50)
    with pytest.raises(CannotReview, match="A review takes 50 at most"):
        review_of(replay)


def test_it_says_why_a_game_cannot_be_reviewed(replay, monkeypatch):
    monkeypatch.setattr(master, "is_built", lambda game: False)
    with pytest.raises(CannotReview, match="The master of Avalanche is not compiled here"):
        review_of(replay)
    replay.rules = 0
    with pytest.raises(CannotReview, match="played by version 0 of the rules"):
        review_of(replay)
    monkeypatch.setattr(master, "is_written", lambda game: False)
    with pytest.raises(CannotReview, match="Avalanche has no master"):
        review_of(replay)
