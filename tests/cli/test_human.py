import json
from pathlib import Path

import pytest

from arena.games import game_ids
from arena.replay import read_replay, walk
from tests.cli.kit import PATIENT
from tests.cli.terminal import on_a_terminal
from tests.seats import EXAMPLE

pytestmark = pytest.mark.usefixtures("portable")

RIVALS = ("house:greedy", "house:random")


@pytest.mark.parametrize("game", game_ids())
def test_a_person_plays_to_the_end_and_is_told_no_secret(snowpit, game):
    arguments = ("play", game, "human", *RIVALS, "--seed", 1, "--json", "--replays", ".")
    done = snowpit(*arguments, typed="2\n1\n" * 2000)
    assert f"You finish in place {json.loads(done.stdout)['ranks'][0]} of 3" in done.stderr

    *_, end = walk(read_replay(next(Path().glob("*.json")).read_bytes()))
    names = ["Seat 0 (you)", "Seat 1", "Seat 2"]
    assert f"{end.game.explain_ranks(names)}\nYou finish" in done.stderr
    for event in end.game.log:
        assert (end.game.narrate(event, names) in done.stderr) == (event.get("only", 0) == 0)


def test_a_wrong_move_is_asked_for_again_and_the_end_of_input_leaves(snowpit):
    typed = "\n99\nplay 1\n  DRAW \r\n"
    said = snowpit("play", "avalanche", "human", *RIVALS, typed=typed, status=130).stderr
    assert said.count("Type a move, or a number from 1") == 2
    assert "'play 1' is not legal here" in said
    assert "Seat 0 (you) draws 1 card" in said
    assert "? ? ? ? ? ? ? ? ? ?" in said


def test_one_ctrl_c_at_the_prompt_leaves():
    with on_a_terminal("play", "avalanche", EXAMPLE, "human", "--games", 40, *PATIENT) as terminal:
        terminal.expect("Your move, or its number: ")
        terminal.interrupt("Stopped after 0 of 40 games")


def test_only_play_seats_a_person(snowpit):
    done = snowpit("compare", "avalanche", "human", "house:random", status=2)
    assert "only in `snowpit play`" in done.stderr
