import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.seats import EXAMPLE
from tests.uploads import write_folder, zipped

PLAY = ("play", "melding-snow")
HOUSE = ("house:random", "house:greedy")
REMEMBERS = EXAMPLE.read_text().replace(
    'choose(message["legal"])', 'message["legal"][message["id"] % len(message["legal"])]'
)


def results(done):
    """Less what the bots used, which differs from run to run."""
    lines = map(json.loads, done.stdout.splitlines())
    return [{key: line[key] for key in line.keys() - {"cpu_ms", "memory_mb"}} for line in lines]


def test_the_summary_agrees_with_the_results(snowpit):
    arguments = (*PLAY, *HOUSE, "--games", 10, "--seed", "snow")
    games = results(snowpit(*arguments, "--json"))
    done = snowpit(*arguments)
    wins = sum(game["ranks"][1] == 1 for game in games)
    score = sum(game["scores"][1] for game in games) / 10
    assert done.stdout.startswith("Melding Snow, 10 games, seed snow\n")
    row = done.stdout.splitlines()[-1].split()
    assert (row[:3], row[-2:]) == (["1", "house:greedy", str(wins)], [f"{score:.1f}", "0"])
    assert done.stderr == ""


def test_a_game_between_house_bots_does_not_load_the_detector_of_encodings(snowpit, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = snowpit(*PLAY, *HOUSE).stderr
    assert "arena.replay" in imported
    assert "charset_normalizer" not in imported


def test_one_game_ends_with_who_won_and_why(snowpit):
    done = snowpit(*PLAY, "house:greedy", "house:greedy", "--seed", 1)
    assert done.stdout.splitlines()[-1].startswith("house:greedy (seat 0) wins. The highest total")


def test_a_seed_gives_the_same_games_on_any_cores_and_any_system(snowpit, monkeypatch):
    Path("bot.py").write_text(REMEMBERS)
    arguments = (*PLAY, "bot.py", "house:random", "--games", 40, "--json", "--seed")
    alone = results(snowpit(*arguments, 1, "--jobs", 1))
    assert len(alone) == 40
    assert not any(game["faults"] for game in alone)
    assert results(snowpit(*arguments, 2, "--jobs", 1)) != alone
    monkeypatch.setenv("SNOWPIT_PORTABLE", "1")
    assert results(snowpit(*arguments, 1, "--jobs", 3)) == alone


def test_every_form_of_bot_plays_alike(snowpit):
    folder = write_folder(Path("my bot"), {"main.py": EXAMPLE.read_text()})
    Path("packed.zip").write_bytes(zipped({"bot/bot.py": EXAMPLE.read_text()}))
    command = "cmd:" + shlex.join([sys.executable, "my bot/main.py"])
    mixed = snowpit(*PLAY, EXAMPLE, folder, "packed.zip", command, "--json", "--seed", 1)
    assert results(mixed) == results(snowpit(*PLAY, *[EXAMPLE] * 4, "--json", "--seed", 1))
    assert results(mixed)[0]["faults"] == []


def test_bots_play_in_a_sandbox_on_several_cores(snowpit, sandbox_name):
    arguments = (*PLAY, EXAMPLE, "house:greedy", "--games", 17, "--json", "--seed", 1)
    confined = results(snowpit(*arguments, "--sandbox", sandbox_name, "--jobs", 2))
    assert confined == results(snowpit(*arguments, "--jobs", 1))


def test_replays_verify_and_are_never_written_over(snowpit):
    printed = []
    for _ in range(2):
        printed += results(snowpit(*PLAY, *HOUSE, "--games", 2, "--json", "--replays", "a/b"))
    files = sorted(Path("a/b").iterdir())
    replays = [json.loads(file.read_text()) for file in files]
    assert [replay["result"] for replay in replays] == printed
    assert replays[0]["players"] == [{"name": name} for name in HOUSE]
    assert snowpit("verify", *files).stdout.count("dealt from its seed") == 4


def test_a_fault_is_a_result_and_is_explained_once(snowpit):
    Path("bot.py").write_text("input()\n1 / 0")
    done = snowpit(*PLAY, "house:random", "bot.py", "--games", 3, "--json")
    assert [game["faults"][0]["kind"] for game in results(done)] == ["crash"] * 3
    assert "bot.py, in seat 1, lost 3 games to a fault" in done.stderr
    assert done.stderr.count('File "bot.py", line 2') == 1


def test_the_clock_and_the_variant_reach_the_bot_and_logs_are_shown(snowpit):
    Path("bot.py").write_text("print(input())\n" + EXAMPLE.read_text())
    flags = ("--clock", "700+3", "--variant", "strategic", "--logs", "--seed", 1)
    log = snowpit("play", "snowball-fight", "bot.py", *HOUSE, *flags).stderr
    assert '"game_ms":700,"increment_ms":3' in log
    assert '"variant":"strategic"' in log


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("play", "chess", *HOUSE), 2, "There is no game 'chess'"),
        ((*PLAY, "house:random"), 2, "2 to 4 players, not 1"),
        ((*PLAY, "house:random", "house:wise"), 2, "has no house:wise"),
        ((*PLAY, "house:random", "absent.py"), 2, "There is no file or folder 'absent.py'"),
        ((*PLAY, "house:random", "cmd:./absent"), 2, "There is no program './absent'"),
        ((*PLAY, "house:random", "cmd:'"), 2, "no closing quotation"),
        ((*PLAY, "house:random", "cmd:"), 2, "Put a command after"),
        ((*PLAY, *HOUSE, "--variant", "blitz"), 2, "no variant 'blitz'"),
        ((*PLAY, *HOUSE, "--clock", "1s"), 2, "'1s' is not a clock"),
        ((*PLAY, *HOUSE, "--games", 0), 2, "--games"),
        ((*PLAY, *HOUSE, "--replays", "bad.py"), 2, "it is a file"),
        ((*PLAY, "house:random", "bad.py"), 1, "bad.py, line 1: SyntaxError"),
    ],
)
def test_bad_input_gets_a_sentence(snowpit, arguments, status, words):
    Path("bad.py").write_text("def")
    done = snowpit(*arguments, status=status)
    assert words in done.stderr
    assert done.stdout == ""


def test_with_no_sandbox_a_bot_works_in_place_and_its_author_is_pointed_to_check(snowpit):
    Path("bot.py").write_text("open('log', 'w')\n" + EXAMPLE.read_text())
    assert "`snowpit check`" in snowpit(*PLAY, "house:random", "bot.py").stderr
    assert not Path("log").exists()
    snowpit(*PLAY, "house:random", f"cmd:'{sys.executable}' bot.py")
    assert Path("log").exists()


def test_a_command_never_runs_unconfined_when_a_sandbox_was_asked_for(snowpit, native):
    done = snowpit(*PLAY, "house:random", "cmd:touch ran", "--sandbox", "native", status=2)
    assert "cannot run in a sandbox" in done.stderr
    assert not Path("ran").exists()


def test_a_game_between_house_bots_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "snowpit", *PLAY, *HOUSE]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "arena.referee.game" in imported
    assert not imported & {"django", "rich", "numpy", "multiprocessing", "arena.languages"}


def test_progress_shows_on_a_terminal_and_stays_out_of_the_results():
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "snowpit", *PLAY, *HOUSE, "--games", "3", "--json"]
    try:
        done = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}
        )
        os.set_blocking(ours, False)
        assert b"0/3" in os.read(ours, 1 << 16)
    finally:
        os.close(ours)
        os.close(theirs)
    assert len(results(done)) == 3


@pytest.mark.parametrize("portable", ["", "1"], ids=["linux", "portable"])
def test_a_local_bot_sees_the_end_of_its_input(snowpit, monkeypatch, portable):
    monkeypatch.setenv("SNOWPIT_PORTABLE", portable)
    Path("bot.py").write_text(EXAMPLE.read_text() + "open('saved', 'x').close()\n")
    snowpit(*PLAY, "cmd:" + shlex.join([sys.executable, "bot.py"]), "house:random")
    assert Path("saved").exists()
