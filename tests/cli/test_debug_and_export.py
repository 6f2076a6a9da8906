import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

from arena.encodings import Encoding
from tests.cli.kit import called, refusal
from tests.cli.terminal import on_a_terminal

pytestmark = pytest.mark.usefixtures("portable")

DEBUG = ("debug", "avalanche")
BOT = """
from arena.bot import run

def choose(turn):
    {}
    return turn.rng.choice(turn.legal)

run(choose)
"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    (folder / "mine.py").write_text(BOT.format("pass"))
    play = ("play", "avalanche", "house:greedy", "mine.py", "--seed", "1", "--replays", ".")
    subprocess.run([sys.executable, "-m", "snowpit", *play], cwd=folder, check=True)
    return (folder / "avalanche-00001.json").read_text()


@pytest.fixture(autouse=True)
def moves(recorded, tmp_path, monkeypatch):
    """Seat 1's, by step, in the game that this writes to game.json."""
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(recorded)
    steps = enumerate(json.loads(recorded)["steps"])
    return {at: step["move"] for at, step in steps if step.get("seat") == 1}


def bot(line):
    Path("bot.py").write_text(BOT.format(line))
    return "bot.py"


def test_an_unchanged_bot_differs_nowhere_even_if_it_plays_at_random(snowpit):
    said = snowpit(*DEBUG, bot("pass"), "game.json").stdout
    assert re.fullmatch(r"game.json, seat 1: none of \d+ moves differ.\n", said)


def test_a_changed_move_is_shown_and_the_game_goes_on_as_it_went(snowpit, moves):
    step = list(moves)[1]
    changed = f"if len(turn.view['history']) == {step - 1}: return turn.rng.choice(turn.legal) * 0"
    difference, total = snowpit(*DEBUG, bot(changed), "game.json").stdout.splitlines()
    assert difference == (
        f"Step {step}: it played '{moves[step]}', and now plays '', which is not legal."
    )
    assert ": 1 of " in total


def test_a_bot_that_will_not_start_is_bad_but_a_later_crash_is_a_result(snowpit):
    done = snowpit(*DEBUG, bot("1 / 0"), "game.json", status=1)
    assert "ZeroDivisionError" in done.stderr
    assert "exited with status 1 without answering any turn" in done.stderr
    done = snowpit(*DEBUG, bot("assert len(turn.view['history']) < 4"), "game.json")
    assert "without answering, where it had played" in done.stdout


def test_it_stops_at_a_step_with_the_bot_running_from_its_own_files(moves):
    step = list(moves)[2]
    with on_a_terminal(*DEBUG, bot("pass"), "game.json", "--stop", step) as terminal:
        pid = terminal.expect(rf"Stopped before step {step}\. The bot is process (\d+):")[1]
        assert psutil.Process(int(pid)).cwd() == str(Path.cwd())
        terminal.type("\n")
        terminal.expect("none of")


def test_a_breakpoint_opens_pdb_on_the_terminal_and_ctrl_c_ends_it_all():
    with on_a_terminal(*DEBUG, bot("breakpoint()"), "game.json") as terminal:
        terminal.expect(r"\(Pdb\) ")
        terminal.type("p turn.seat + 4100\n")
        terminal.expect("4101")
        terminal.interrupt("")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("melding-snow", "bot.py", "game.json"), 1, "a replay of 'avalanche', not of melding"),
        (("avalanche", "bot.py", "bot.py"), 1, "not a replay"),
        (("avalanche", "bot.py", "gone.json"), 2, "Cannot read gone.json"),
        (("avalanche", "bot.py", "game.json", "--seat", 2), 2, "0 for house:greedy, 1 for mine"),
        (("avalanche", "bot.py", "game.json", "--stop", 1), 2, "not asked for step 1. Try 2 or"),
    ],
)
def test_debug_refuses_in_a_sentence(arguments, status, words):
    bot("pass")
    assert words in refusal("debug", *arguments, status=status)


def test_export_gives_a_seats_messages_with_its_moves(snowpit, moves):
    said = snowpit("export", "avalanche", ".", "--player", "mine").stdout
    start, *turns, end = rows = [json.loads(line) for line in said.splitlines()]
    assert (start["message"]["type"], end["message"]["type"]) == ("start", "end")
    assert {(row["seat"], row["rank"]) for row in rows} == {(1, end["message"]["ranks"][1])}
    assert len(turns) > 5
    assert all(turn["move"] == moves[turn["step"]] in turn["message"]["legal"] for turn in turns)
    sent = called(*DEBUG, "bot.py", "game.json", "--messages").stdout
    assert [json.loads(line) for line in sent.splitlines()] == [row["message"] for row in rows]


def test_export_goes_on_past_a_bad_file_and_reads_any_good_one(recorded):
    clean = called("export", "avalanche", "game.json").stdout
    Path("game.json").write_bytes(gzip.compress(recorded.encode("utf-16")))
    Path("cut.json").write_text(recorded[:200])
    done = called("export", "avalanche", ".", status=1)
    assert done.stdout == clean
    assert done.stderr.startswith("cut.json: It is cut short")
    assert "no such seat" in refusal("export", "avalanche", "game.json", "--seat", 5, status=2)


@pytest.mark.parametrize("target", ["all.npz", "all"])
def test_arrays_hold_the_decisions_that_the_lines_hold(target):
    said = called("export", "avalanche", "game.json", "game.json").stdout
    turns = [row for row in map(json.loads, said.splitlines()) if row["move"]]
    for _ in range(2):
        called("export", "avalanche", "game.json", "game.json", "--arrays", target)
    arrays = {file.stem: np.load(file, "r") for file in Path(target).glob("*")} or np.load(target)
    turns = sorted(turns[: len(turns) // 2], key=lambda turn: turn["step"]) * 2
    encoding = Encoding("avalanche", 2)
    assert len(arrays["actions"]) == len(turns) == 2 * arrays["games"].sum()
    for row, turn in enumerate(turns):
        message = turn["message"]
        assert np.allclose(arrays["observations"][row], encoding.observe(message["view"]))
        assert {encoding.moves[at] for at in arrays["masks"][row].nonzero()[0]} == {
            *message["legal"]
        }
        assert encoding.moves[arrays["actions"][row]] == turn["move"]
        assert (arrays["seats"][row], arrays["outcomes"][row]) == (
            turn["seat"],
            3 - 2 * turn["rank"],
        )
    assert sorted(file.name for file in Path().iterdir()) == [target, "game.json"]


def test_arrays_are_of_one_table_size():
    called("play", "avalanche", *["house:random"] * 3, "--replays", ".")
    export = ("export", "avalanche", ".", "--arrays", "out/a.npz")
    assert "it has 2 players and the variant standard, where" in refusal(*export, status=2)
    assert list(Path("out").iterdir()) == []
    assert "from 1 game to" in called(*export, "--players", 3).stdout
