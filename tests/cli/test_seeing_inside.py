import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.kit import PATIENT, called, refusal
from tests.replays import MARKUP
from tests.uploads import write_folder

BOT = f"""
from arena.bot import run

def choose(turn):
    print("thinking", {MARKUP!r})
    turn.note = f"secret {{turn.parameters['pick']}}"
    return turn.legal[turn.parameters["pick"]]

run(choose)
"""
FILES = {"bot.py": BOT, "bot.toml": "[parameters]\npick = {value = 0, min = -1, max = 1}"}
PLAY = ("play", "avalanche")
GAME = "games/avalanche-00001.json"


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_folder(Path("mine"), FILES)


def play(*arguments):
    return called(*PLAY, *arguments, "--jobs", 1, "--seed", 1, *PATIENT)


def page(*flags):
    called("view", GAME, "--save", "game.html", *flags)
    return Path("game.html").read_text("utf-8")


def test_notes_logs_and_times_are_kept_apart_from_the_replay_and_shown_with_it():
    said = play("house:greedy", "mine", "--replays", "games").stdout
    assert re.search(r"faults  CPU a game  memory\n.* 0\n.* 0 +[\d.]+ ms +[1-9]\d* MiB\n", said)
    assert "secret" not in Path(GAME).read_text()
    assert list(Path("games").iterdir()) == [Path(GAME)]
    assert all(words in page() for words in ("secret 0", "thinking &lt;/script", "Slowest move"))
    assert MARKUP not in page()
    assert not any(words in page("--public") for words in ("secret 0", "thinking &lt;"))

    said = called("debug", "avalanche", "mine:pick=-1", GAME).stdout
    assert re.search(
        r"\n  note at step (\d+), then: secret 0\n  note at step \1: secret -1\n", said
    )
    assert re.search(r"it used [\d.]+ ms of CPU.*\nIts parameters were then pick=0.\nIts log", said)
    sent = called("debug", "avalanche", "mine:pick=1", GAME, "--messages").stdout
    assert '"game_ms":600000,"increment_ms":20},"memory_mb":512,"parameters":{"pick":1}}\n' in sent
    Path("mine/bot.toml").write_text("[parameters")
    assert "not valid TOML" in called("debug", "avalanche", "mine", GAME, "--messages").stderr


def test_records_of_another_game_or_damaged_ones_are_left_out():
    play("house:greedy", "mine", "--replays", "games")
    Path(GAME).unlink()
    play("house:greedy", "house:random", "--replays", "games")
    assert "secret 0" not in page()
    Path("games.private/avalanche-00001.records").write_text("{")
    assert "cannot be read" in called("view", GAME, "--save", "game.html").stderr


def test_replays_are_kept_even_where_their_records_cannot_be():
    Path("games.private").touch()
    said = play("house:greedy", "mine", "--replays", "games", "--games", 2).stderr
    assert said.count("Notes and logs are not kept") == 1
    assert len(list(Path("games").iterdir())) == 2


def test_one_flag_plays_a_game_and_opens_it(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    done = play("mine", "house:greedy", "--view", "--json")
    line, file = json.loads(done.stdout), Path(done.stderr.splitlines()[0])
    assert line["cpu_ms"][0] > 0 < line["memory_mb"][0]
    assert line["cpu_ms"][1] is line["memory_mb"][1] is None
    assert opened == [file.as_uri()]
    assert "secret 0" in file.read_text("utf-8")
    file.unlink()


def test_rotating_scores_each_bot_over_whole_deals():
    done = called(
        "play",
        "snowball-fight",
        "house:greedy",
        "house:random",
        "--jobs",
        1,
        "--seed",
        1,
        "--rotate",
        "--games",
        39,
        "--json",
    )
    games = [json.loads(line) for line in done.stdout.splitlines()]
    assert "40 games, each deal from every seat" in done.stderr
    assert len({(game["deal"], *game["seating"]) for game in games}) == 40
    own, other = ([game["ranks"][game["seating"].index(bot)] for game in games] for bot in (0, 1))
    share = sum((a < b) + (a == b) / 2 for a, b in zip(own, other, strict=True)) / 40
    found = re.search(r"house:greedy +([\d.]+)% +([\d.]+)% to ([\d.]+)%", done.stderr)
    won, low, high = map(float, found.groups())
    assert low < won == pytest.approx(100 * share, abs=0.05)
    assert won < high


def test_any_command_names_a_bot_with_other_values(monkeypatch):
    play("mine:pick=-1", "mine", "--replays", "games")
    assert all(words in page() for words in ("mine:pick=-1, in seat 0", "secret -1", "secret 0"))
    flags = ("--players", 2, "--deals", 1, "--sandbox", "none", "--jobs", 1, "--json", *PATIENT)
    done = called("tournament", "avalanche", "mine", "mine:pick=-1", *flags, "--replays")
    assert {row["name"] for row in json.loads(done.stdout)["standings"]} == {"mine", "mine:pick=-1"}
    monkeypatch.chdir("mine")
    command = f"cmd:{subprocess.list2cmdline([sys.executable, 'bot.py'])}:pick=1"
    play(command, "house:random", "--replays", "games")
    assert "secret 1" in page()


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("mine:pik=1", "mine: there is no parameter 'pik'. It has pick."),
        ("mine:pick=2", "`pick` is 2, outside its range of -1 to 1"),
        ("mine:pick=0.5", "`pick` is a whole number"),
        ("mine:pick=0,5", "'5' does not give a number"),
        ("mine:pick=0,pick=1", "given twice"),
        ("mine/bot.py:pick=1", "A single file comes without that, so name the folder"),
        ("house:greedy:pick=1", "house:greedy declares no parameters"),
    ],
)
def test_wrong_values_get_a_sentence(bot, words):
    assert words in refusal(*PLAY, bot, "house:random", status=2)
