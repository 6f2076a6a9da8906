import gzip
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.games import OVER, find_game, game_ids
from arena.house import RANDOM
from arena.referee.game import play_game
from arena.referee.player import HousePlayer
from arena.replay import LARGEST_REPLAY, BadReplay, encode_replay, read_replay, verify, walk


def recorded(game_id="melding-snow"):
    game = find_game(game_id)
    players = game.default_players
    played = play_game(game(players), [HousePlayer(RANDOM) for _ in range(players)], "seed", 5)
    seats = [{"name": "Zoë", "version": 2, "unknown": 1}] * players
    more = {"match": 9, "deal": 5, "rotation": 0, "seed": "seed", "unknown": 1}
    return encode_replay(game, game.variants[0], seats, played.steps, played.result, **more)


GOOD = recorded()
STEPS = json.loads(GOOD)["steps"]


def changed(path, value, data=GOOD):
    inner = document = json.loads(data)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize("game_id", game_ids())
def test_a_played_game_verifies_but_not_as_another_deal_of_its_seed(game_id):
    replay = read_replay(recorded(game_id))
    verify(replay)
    assert (replay.match, replay.players[0].version) == (9, 2)
    replay.deal = 6
    if any("chance" in step for step in replay.steps):
        with pytest.raises(BadReplay, match="does not follow from the seed"):
            verify(replay)


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_however_it_was_saved_it_is_the_same_replay(packed, encoding):
    text = json.dumps(json.loads(GOOD), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_replay(packed(text.encode(encoding))) == read_replay(GOOD)


def test_whole_numbers_may_have_a_point():
    pointed = json.dumps(json.loads(GOOD, parse_int=float)).encode()
    verify(read_replay(pointed))
    assert read_replay(pointed) == read_replay(GOOD)


def test_a_walk_gives_the_start_and_then_every_step_with_its_events():
    positions = [(*rest, game.actor) for *rest, game in walk(read_replay(GOOD))]
    assert [(taken, step) for taken, step, _, _ in positions] == list(enumerate([None, *STEPS]))
    assert positions[2][2][0]["type"] == "play"
    assert positions[-1][3] == OVER


def fault(seat, step):
    return {"seat": seat, "kind": "crash", "step": step}


WRONG = [
    (changed(["steps", 1, "move"], "pass"), "Step 1: 'pass' is not legal here"),
    (changed(["steps", 1, "seat"], 2), "Step 1: Seat 2 moves, but it is seat 0's turn"),
    (changed(["steps", 1, "seat"], False), "Step 1: It is neither"),
    (changed(["steps", 0], {"seat": -1, "move": "pass"}), "Step 0: Seat -1 moves, but a chance"),
    (changed(["steps", 1], STEPS[0]), "Step 1: This is a chance record, but"),
    (changed(["steps", 0, "chance", "gift8"], ["2"] * 8), "Step 0: The deal has"),
    (changed(["seed"], "another"), "Step 0: This chance record does not follow from the seed"),
    (changed(["steps"], STEPS[:50]), "Step 50: The steps stop here"),
    (changed(["steps"], STEPS + STEPS[-1:]), f"Step {len(STEPS)}: The game is over"),
    (changed(["result", "scores", 0], 999), "it has the scores [999"),
    (changed(["result", "ranks"], [1, 1, 1, 1]), "it has the ranks [1, 1, 1, 1]"),
    (changed(["result", "faults"], [fault(1, 1)]), "not a move of that seat"),
    (changed(["result", "faults"], [fault(0, 9999)]), "not a move of that seat"),
    (changed(["result", "faults"], [fault(0, 1)] * 2), "fault twice"),
    (changed(["game"], "chess"), "There is no game 'chess'"),
    (changed(["variant"], "blitz"), "no variant 'blitz'"),
    (changed(["rules"], 99), "no rules version 99"),
    (changed(["format"], 2), "replay format 2"),
    (changed(["players"], []), "players, not 0"),
    (changed(["result"], {}), "missing required field `scores`"),
    (GOOD[:-20], "cut short: its JSON"),
    (gzip.compress(GOOD)[:-20], "gzip file that is cut short"),
    (GOOD + GOOD, "trailing characters"),
    (b"", "empty"),
    (b"[]", "not a replay"),
    (b"<html>", "which is a JSON document"),
    (b"[" * 100_000, "nested too deeply"),
    (gzip.compress(b" " * LARGEST_REPLAY + GOOD, 1), "larger than a replay may be"),
]


@pytest.mark.parametrize(("data", "words"), WRONG, ids=[words for _, words in WRONG])
def test_what_is_wrong_is_named(data, words):
    with pytest.raises(BadReplay, match=re.escape(words)):
        verify(read_replay(data))


def test_a_seat_that_faulted_must_rank_last():
    ranks = json.loads(GOOD)["result"]["ranks"]
    winner = ranks.index(1)
    step = next(index for index, step in enumerate(STEPS) if step.get("seat") == winner)
    faulted = changed(["result", "faults"], [fault(winner, step)])
    with pytest.raises(BadReplay, match="ranks"):
        verify(read_replay(faulted))
    assert sorted(ranks) == [1, 2, 3, 4]
    verify(read_replay(changed(["result", "ranks"], [rank - 1 or 4 for rank in ranks], faulted)))


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.sampled_from(list(map(recorded, game_ids()))), st.data(), any_json)
def test_any_value_anywhere_is_accepted_or_refused_in_words(good, data, value):
    path, inner = [], json.loads(good)
    while isinstance(inner, dict | list) and inner and (not path or data.draw(st.integers(0, 4))):
        keys = list(inner) if isinstance(inner, dict) else range(min(3, len(inner)))
        path.append(data.draw(st.sampled_from(keys)))
        inner = inner[path[-1]]
    with suppress(BadReplay):
        replay = read_replay(changed(path, value, good))
        verify(replay)
        assert replay.result == read_replay(good).result
