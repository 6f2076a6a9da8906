"""The commands, given a game that has no luck, repeats itself or breaks."""

import json
from pathlib import Path

import pytest

from tests.cli.kit import called
from tests.platform.playing import FIRST_MOVE, LAST_MOVE

FOUR = "openspiel-connect-four"


@pytest.fixture(autouse=True)
def _two_bots(snowpit):
    Path("bots").mkdir()
    Path("bots/first.py").write_text(FIRST_MOVE)
    Path("bots/last.py").write_text(LAST_MOVE)


def test_compare_finds_no_evidence_in_repeats_and_stops(tiny_games, snowpit):
    bots = ["bots/last.py", "bots/first.py", "--opponent", "bots/first.py"]
    done = snowpit("compare", "pick", *bots, "--json", "--jobs", 1)
    found = json.loads(done.stdout)
    assert (found["verdict"], found["games"] - found["repeats"]) == ("undecided", 2)
    assert found["interval"][0] < 0 < found["interval"][1]
    assert found["games"] < 1000
    assert "only the 2 distinct games count as evidence" in done.stderr


def test_play_starts_from_the_first_position_and_says_that_games_repeat(snowpit):
    done = snowpit("play", FOUR, "bots/first.py", "bots/last.py", "--games", 3, "--replays", "kept")
    assert "2 of the games repeated an earlier one" in done.stdout
    assert all("opening" not in file.read_text() for file in Path("kept").iterdir())


def test_a_comparisons_replays_have_openings_that_verify_and_debug_know(snowpit):
    bots = ["bots/last.py", "house:random", "--opponent", "bots/first.py", "--seed", 1]
    snowpit("compare", FOUR, *bots, "--max-games", 32, "--jobs", 1, "--replays", "kept")
    replay = next(file for file in sorted(Path("kept").iterdir()) if '"last' in file.read_text())
    assert "moves were drawn at random" in snowpit("verify", replay).stdout
    seat = [each["name"][:4] for each in json.loads(replay.read_text())["players"]].index("last")
    told = snowpit("debug", FOUR, "bots/last.py", replay, "--seat", seat)
    assert "drawn at random" in told.stderr


def test_a_tournament_of_repeats_is_too_close_to_call(tiny_games, snowpit):
    done = snowpit("tournament", "pick", "bots", "--format", "round-robin", "--json", "--jobs", 1)
    winner = json.loads(done.stdout)["standings"][0]
    assert (winner["score"], winner["games"] - winner["repeats"]) == (1, 2)
    assert winner["too_close"]


@pytest.mark.parametrize(
    ("where", "command"),
    [
        ("__init__", "play fragile house:greedy house:greedy"),
        ("_apply", "compare fragile house:greedy house:random --jobs 2"),
        ("view", "tournament fragile bots --jobs 1"),
        ("scores", "check fragile bots/first.py"),
    ],
)
def test_a_broken_game_ends_a_command_with_where_it_broke(break_in, snowpit, where, command):
    break_in(where)
    told = snowpit(*command.split(), status=1).stderr
    assert f"in check: KeyError: 'SECRET {where}'" in told
    assert "no bot's fault" in told
    assert "Traceback" not in told


@pytest.mark.parametrize(("where", "command"), [("_apply", ["verify"]), ("narrate", ["view"])])
def test_so_does_one_that_breaks_on_a_replay(break_in, snowpit, where, command):
    snowpit("play", "fragile", "house:greedy", "house:greedy", "--replays", "kept")
    break_in(where)
    told = called(*command, *Path("kept").iterdir(), status=1).output
    assert f"in check: KeyError: 'SECRET {where}'" in told
