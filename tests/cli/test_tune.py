import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.cli.kit import PATIENT, called, refusal, timeless
from tests.cli.terminal import on_a_terminal
from tests.uploads import write_folder

TUTORIAL = Path(__file__).parents[2] / "docs" / "winning.md"
BOT = """
import json, random, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        care, rng = {}, random.Random(message["bot_seed"])
    elif message["type"] == "turn":
        pick = max if rng.random() < care else min
        move = pick(message["legal"], key=lambda move: len(move.split()))
        print(json.dumps(dict(id=message["id"], move=move)), flush=True)
"""
TOML = "[parameters]\ncare = {value = 0.1, min = 0.0, max = 1.0}  # mine\n"
TUNE = ("tune", "melding-snow", "bot", "--players", 2, *PATIENT, "--max-games")


@pytest.fixture(autouse=True)
def bot(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path.parent / "cache"))
    monkeypatch.chdir(tmp_path)
    code = BOT.format('message["parameters"]["care"]')
    write_folder(Path("bot"), {"bot.py": code, "bot.toml": TOML})


def test_it_goes_on_after_ctrl_c_to_the_same_result_and_writes_only_if_asked(snowpit):
    tune = (*TUNE, 300, "--seed", 1, "--json")
    whole = json.loads(called(*tune, "--jobs", 1).stdout)
    assert (whole["verdict"], whole["games"] <= 300) == ("stronger", True)
    assert whole["parameters"]["care"] > 0.6
    assert 0 < whole["interval"][0] < whole["elo"] < whole["interval"][1]
    assert Path("bot/bot.toml").read_text() == TOML

    with on_a_terminal(*tune, "--jobs", 2, "--restart") as terminal:
        terminal.expect(r"Searching, \d+ of 240 games: care=(0\.[2-9]|1\.0)")
        terminal.interrupt("The same command goes on from here")
    done = snowpit(*tune, "--jobs", 2, "--write", "--chart", "moved.svg")
    assert "Going on from an earlier run" in done.stderr
    assert json.loads(done.stdout) == whole
    assert Path("bot/bot.toml").read_text() == TOML.replace("0.1", str(whole["parameters"]["care"]))
    assert "care from 0.1 to" in "".join(ElementTree.parse("moved.svg").getroot().itertext())


def test_a_parameter_that_is_never_read_gains_nothing_and_a_changed_bot_begins_again():
    tune = (*TUNE, 100, "--jobs", 1, "--write", "--opponent", "house:greedy")
    for care in (0.5, 0.6):
        Path("bot/bot.py").write_text(BOT.format(care))
        done = called(*tune)
        assert done.stdout.startswith("The search ended where it began")
        assert ("A bot has changed" in done.stderr) == (care == 0.6)
    assert Path("bot/bot.toml").read_text() == TOML


def test_a_bot_that_always_faults_is_not_tuned():
    Path("bot/bot.py").write_text(BOT.format('message["parameters"]["kare"]'))
    said = called(*TUNE, 10_000, "--jobs", 1, "--opponent", "house:random", status=1).stderr
    assert re.search(r"(?s)faults in every game.* with care 0\.\d.*KeyError: 'kare'", said)


@pytest.mark.parametrize(
    ("toml", "flags", "status", "words"),
    [
        ("[params]\ncare = 1", (), 2, "bot declares no parameters. They go in its folder's"),
        ("[parameters]\ncare = 1", (), 2, "has no parameter with a range"),
        (TOML, ("--chart", "absent/a.svg"), 2, "there is no folder absent"),
        (TOML, ("--opponent", "a", "--opponent", "b"), 2, "no room for 2 opponents"),
    ],
)
def test_what_cannot_be_tuned_gets_a_sentence(toml, flags, status, words):
    Path("bot/bot.toml").write_text(toml)
    assert words in refusal(*TUNE, 100, *flags, status=status)


def test_the_second_tutorial_works_as_written(snowpit, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    for kind, text in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", TUTORIAL.read_text()):
        if kind == "sh":
            said = [snowpit(*shlex.split(line)[1:]).stdout for line in text.splitlines()][-1]
        elif kind == "text":
            assert timeless(text) in timeless(said)
        else:
            Path(text.splitlines()[0].removeprefix("# ")).write_text(text)
    assert said.startswith("climber is stronger than house:search")
