from sandbox import open_sandbox
from tests.seats import play, python_player

LOOKS_AHEAD = """
import json
from arena.bot import run

def choose(turn):
    print("half a line", end="")
    game = turn.sample()
    assert json.loads(json.dumps(game.view(turn.seat))) == turn.view
    assert list(game.legal()) == turn.legal and turn.players == 2 and turn.time_ms > 0
    if turn.view["phase"] == "write":
        turn.note = "writing"
    return turn.rng.choice(turn.legal)

run(choose)
"""


def test_a_function_is_a_bot_with_the_forward_model_notes_and_a_log(native, tmp_path):
    [game] = play(python_player(native, tmp_path, LOOKS_AHEAD))
    assert game.result.faults == []
    assert list(game.records[0].notes.values()) == ["writing"] * 3
    [again] = play(python_player(open_sandbox("none"), tmp_path, LOOKS_AHEAD))
    assert again.steps == game.steps


def test_a_forgotten_breakpoint_does_not_lose_the_game(native, tmp_path):
    code = "from arena.bot import run\nrun(lambda turn: breakpoint() or turn.legal[0])"
    [game] = play(python_player(native, tmp_path, code))
    assert game.result.faults == []
    assert "breakpoint() is passed over" in game.records[0].log
