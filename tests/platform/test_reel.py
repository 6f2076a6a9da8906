"""What the browser is sent to draw. tests/browser/ checks that it rebuilds the same frames."""

import gzip

import msgspec
import pytest

from arena.replay import Seat
from arena.replay.words import DRAWN_AT_RANDOM
from snowpit.viewer.patches import patch_between
from snowpit.viewer.reel import reel_of
from tests.replays import GAMES, at_the_usual_table, recorded


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": 1, "b": 2}, {"a": 1, "b": 3}, {"b": [3]}),
        (["4", "5", "5", "9"], ["4", "5", "9"], [2, 1, []]),
        (["4"], ["4", "4", "4"], [1, 0, ["4", "4"]]),
        ([[1], [2]], [[1], [3]], {"1": {"0": [3]}}),
        ({"a": 1}, {"b": 1}, [{"b": 1}]),
        (None, [], [[]]),
    ],
)
def test_a_patch_holds_only_what_changed(old, new, patch):
    assert patch_between(old, new) == patch


@pytest.mark.parametrize("game", GAMES)
def test_a_reel_has_a_moment_in_words_for_each_step_and_ends_on_the_result(game):
    replay = at_the_usual_table(game)
    moments = reel_of(replay).moments
    assert [moment.step for moment in moments] == list(range(len(replay.steps)))
    assert [moment.move for moment in moments] == [step.get("move") for step in replay.steps]
    assert all(moment.lines for moment in moments)
    assert [moment.scores for moment in moments if moment.scores][-1] == replay.result.scores


@pytest.mark.parametrize("game", GAMES)
def test_a_reel_is_a_few_kilobytes_on_the_wire(game):
    assert len(gzip.compress(msgspec.json.encode(reel_of(at_the_usual_table(game))))) < 12_000


def test_hands_and_tricks_are_marked():
    moments = reel_of(recorded("melding-snow-standard-2p-1")).moments
    hands = [moment.lines[0][:6] for moment in moments if moment.mark == "major"]
    assert hands == ["Hand 1", "Hand 2", "Hand 3", "Hand 4"]
    tricks = [moment for moment in moments if "takes the trick" in moment.lines[-1]]
    assert tricks == [moment for moment in moments if moment.mark == "minor"] != []


def test_a_seat_learns_neither_anothers_secret_choice_nor_whether_it_had_one():
    replay = recorded("melding-snow-standard-3p-1")
    replay.players = [Seat("Ann"), Seat("Bo"), Seat("Cy")]
    writes = next(i for i, step in enumerate(replay.steps) if "write" in step.get("move", ""))
    everything, as_cy = reel_of(replay).moments, reel_of(replay, 2).moments

    assert everything[writes].lines[0].startswith("Ann secretly chooses space")
    assert (as_cy[writes].lines, as_cy[writes].events) == (["Ann chooses in secret."], [])
    assert {moment.by for moment in everything if moment.forced} == {0, 1, 2}
    assert {moment.by for moment in as_cy if moment.forced or moment.move} == {2}


def test_players_who_share_a_name_or_have_none_are_told_apart():
    replay = recorded("avalanche-standard-5p-1")
    replay.players = [Seat(name) for name in ("bot", "ada", "bot", " ", "x" * 10**6)]
    *names, long = reel_of(replay).names
    assert names == ["bot (seat 0)", "ada", "bot (seat 2)", "Seat 3"]
    assert len(long) < 70


def test_a_move_of_the_opening_says_that_it_was_drawn_at_random():
    replay = recorded("avalanche-standard-5p-1")
    replay.steps[1]["opening"] = True
    said = [moment.lines[-1].endswith(DRAWN_AT_RANDOM) for moment in reel_of(replay).moments]
    assert said[:3] == [False, True, False]
