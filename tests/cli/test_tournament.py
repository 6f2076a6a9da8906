import json
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.platform.playing import FIRST_MOVE, LAST_MOVE
from tests.running_site import eventually

DUELS = ["tournament", "melding-snow", "--players", 2, "--seed", "snow"]
HOUSE = ["house:random", "house:greedy", "house:random"]


def names(done):
    return [row["name"] for row in json.loads(done.stdout)["standings"]]


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout", "final"])
def test_the_strongest_wins_each_format(snowpit, format):
    deals = 1 if format == "final" else 8
    done = snowpit(*DUELS, *HOUSE, "--format", format, "--deals", deals, "--jobs", 1, "--json")
    assert json.loads(done.stdout)["standings"][0]["rank"] == 1
    assert names(done)[0] == "house:greedy"
    assert sorted(names(done)[1:]) == ["house:random", "house:random (2)"]


def test_a_class_plays_in_a_sandbox_and_its_broken_entries_are_reported(snowpit, native):
    secret = Path("marks.txt").absolute()
    secret.write_text("not for bots")
    with zipfile.ZipFile("submissions.zip", "w") as export:
        export.writestr("<b>ada_101_9001_bot.py", LAST_MOVE)
        export.writestr("bob_LATE_102_9002_bot-1.py", FIRST_MOVE.replace("\n", "\r\n"))
        export.writestr("cy_103_9003_bot.py", "def broken(:\n")
        export.writestr("di_104_9004_essay.pdf", "%PDF-1.4")
        export.writestr("eve_105_9005_bot.py", f"open({str(secret)!r})\n{LAST_MOVE}")
    options = ["--deals", 1, "--out", "cup", "--replays", "--jobs", 2, "--json"]
    done = snowpit("tournament", "melding-snow", "submissions.zip", "--players", 3, *options)

    assert sorted(names(done)) == ["<b>ada", "bob"]
    broken = {row["name"]: row["reason"] for row in json.loads(done.stdout)["broken"]}
    assert broken.keys() == {"cy", "di", "eve"}
    assert "line 1" in broken["cy"]
    assert "PDF" in broken["di"]
    assert "PermissionError" in broken["eve"]
    report = Path("cup/report.html").read_text()
    assert "&lt;b&gt;ada" in report
    assert "<b>ada" not in report
    assert 'href="replays/round-1-table-1/"' in report
    assert snowpit("verify", *Path("cup/replays").glob("*/*")).stdout.count(": ok") == 3


def test_an_interrupted_tournament_goes_on_to_the_same_result_on_any_cores(snowpit):
    event = [*DUELS, *HOUSE, *HOUSE, "--format", "swiss", "--deals", 2]
    whole = snowpit(*event, "--jobs", 1, "--out", "whole")
    journal = Path("cut/results.jsonl")
    command = [sys.executable, "-m", "snowpit", *map(str, event), "--jobs=1", "--out=cut"]
    with subprocess.Popen(command) as running:
        eventually(lambda: journal.exists() and journal.read_text().count("\n") > 3, "results")
        running.send_signal(signal.SIGKILL)
    # As a power cut would leave it, however far the run had got.
    journal.write_text("\n".join(journal.read_text().splitlines()[:4])[:-20])
    resumed = snowpit(*event, "--jobs", 2, "--out", "cut")
    assert "Going on from 2 results" in resumed.stderr
    assert resumed.stdout == whole.stdout
    assert (
        journal.read_text().splitlines()[1:]
        == (Path("whole/results.jsonl").read_text().splitlines()[1:])
    )
    other = snowpit(*event, "--clock", "5+5", "--out", "cut", status=2)
    assert "other bots or options" in other.stderr


def test_a_plain_folder_of_programs_is_a_class_and_a_folder_with_one_is_a_bot(snowpit):
    Path("class/bob").mkdir(parents=True)
    Path("class/ada.py").write_text(LAST_MOVE)
    Path("class/bob/bot.py").write_text(FIRST_MOVE)
    shutil.copy("class/ada.py", "class/bob/helper.py")
    quick = [*DUELS, "--deals", 1, "--sandbox", "none", "--json"]
    assert sorted(names(snowpit(*quick, "class"))) == ["ada", "bob"]
    assert sorted(names(snowpit(*quick, "class/bob", "house:random"))) == ["bob", "house:random"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["house:random"], "takes 2 to 500 bots, and this has 1"),
        (["house:random", "nobody.py"], "no file or folder 'nobody.py'"),
    ],
)
def test_wrong_usage_names_its_cause_and_leaves_nothing(snowpit, arguments, message):
    assert message in snowpit(*DUELS, *arguments, status=2).stderr
    assert not [*Path().iterdir()]
