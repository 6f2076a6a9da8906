"""The deal of a game with no luck."""

import hashlib
import json

import pytest

from arena.games import OVER, find_game
from arena.house import RANDOM
from arena.match import play_match
from arena.openings import draw_opening
from arena.referee.player import Allowance, HousePlayer
from arena.referee.transcript import transcript
from arena.replay import BadReplay, encode_replay, opening_length, read_replay, verify
from arena.review.weighing import decisions
from arena.steps import take_step
from tests.replays import GAMES

FOUR = "openspiel-connect-four"


def match(game, variant="standard", deals=1):
    entrants = [HousePlayer(RANDOM), HousePlayer(RANDOM)]
    return list(play_match(find_game(game), variant, entrants, "seed", deals))


def document(game, variant="standard"):
    played, names = match(game, variant)[0].played, [{"name": "a"}, {"name": "b"}]
    where = {"seed": "seed", "deal": 0, "rotation": 0}
    rules = find_game(game)
    return json.loads(encode_replay(rules, variant, names, played.steps, played.result, **where))


def read(replay):
    return read_replay(json.dumps(replay).encode())


def opening(game):
    return [step for step in game.played.steps if step.get("opening")]


def test_each_deal_has_its_own_opening_which_is_played_from_every_seat():
    games = match(FOUR, deals=8)
    first, second = ([opening(game) for game in half] for half in (games[:8], games[8:]))
    assert first == second
    assert all(a.seating != b.seating for a, b in zip(games[:8], games[8:], strict=True))
    assert len({str(each) for each in first}) == 8
    assert all(2 <= len(each) <= 4 for each in first)


def test_an_opening_follows_from_the_seed_as_the_protocol_says():
    def column(step):
        stream = hashlib.shake_256(f"seed/opening/5/{step}".encode()).digest(8)
        return str(int.from_bytes(stream) % 7)

    steps = draw_opening(find_game(FOUR), 2, "standard", "seed", 5)
    assert steps == [{"seat": n % 2, "move": column(n), "opening": True} for n in range(4)]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_luck_has_no_opening(game):
    rules = find_game(game)
    assert draw_opening(rules, rules.default_players, rules.variants[0], "seed", 0) == []


@pytest.mark.parametrize("game", ["tic-tac-toe", "nim", "oshi-zumo", "cursor-go"])
def test_an_opening_leaves_a_short_game_to_be_played(game):
    rules = find_game(f"openspiel-{game}")
    for deal in range(40):
        table = rules(2)
        for step in draw_opening(rules, 2, "standard", "seed", deal):
            take_step(table, step)
        assert table.actor != OVER
        assert not table.sealed()
        for move in table.legal():
            (after := table.copy()).apply(move)
            assert after.actor != OVER or after.ranks()[1 - table.actor] == 1


def test_chance_that_a_variant_brings_is_part_of_the_opening():
    replay = read(document("openspiel-chess", "chess960=true"))
    assert replay.steps[0].keys() == {"chance", "opening"}
    assert opening_length(replay) == 5
    verify(replay)


def test_a_bot_is_not_asked_for_the_opening_but_is_told_of_it():
    replay = read(document(FOUR))
    length = opening_length(replay)
    sent = [each for each in transcript(replay, length % 2, Allowance()) if each.id]
    first = json.loads(sent[0].line)
    moves = [int(step["move"]) for step in replay.steps[:length]]
    assert (sent[0].step, first["id"]) == (length, 1)
    assert [event["action"] for event in first["events"]] == first["view"]["history"] == moves
    assert next(decisions(replay)).step == length


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda replay: replay.update(deal=1), "does not follow from the seed"),
        (lambda replay: replay["steps"][-1].update(opening=True), "comes first"),
        (lambda replay: replay["steps"][0].pop("opening"), "comes first"),
        (
            lambda replay: replay["steps"][opening_length(read(replay))].update(opening=True),
            "does not follow from the seed",
        ),
        (
            lambda replay: replay["result"]["faults"].append(
                {"seat": 0, "kind": "crash", "step": 0}
            ),
            "not a move of that seat",
        ),
    ],
)
def test_verify_holds_an_opening_to_the_seed(change, problem):
    verify(read(replay := document(FOUR)))
    change(replay)
    with pytest.raises(BadReplay, match=problem):
        verify(read(replay))
