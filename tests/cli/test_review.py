import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from arena.games import find_game
from arena.house import master
from snowpit.cli import app
from tests.replays import played
from tests.reviews import REVIEWED, quick_master  # noqa: F401

pytestmark = pytest.mark.usefixtures("quick_master")


@pytest.fixture
def document(snowpit):
    document = played(find_game(REVIEWED), ["Zoë", "Bo\x1b[2J", "Cy"])
    Path("game.json").write_text(json.dumps(document))
    return document


def quickly(*arguments, status=0):
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def test_json_has_each_move_of_the_seat_that_was_asked_for(snowpit, document):
    printed = json.loads(snowpit("review", "game.json", "--seat", 1, "--json").stdout)
    assert list(printed) == ["moves"]
    assert len(printed["moves"]) > 20
    for move in printed["moves"]:
        assert list(move) == ["step", "seat", "played", "best", "loss"]
        assert document["steps"][move["step"]] == {"seat": 1, "move": move["played"]}


def test_it_names_the_costliest_moves_and_each_seats_luck(document):
    moves = json.loads(quickly("review", "game.json", "--json").stdout)["moves"]
    worst = sorted((move for move in moves if move["loss"]), key=lambda move: -move["loss"])[:3]
    text = quickly("review", "game.json").stdout
    marked, accounts = text.split("Each seat starts at 50%")
    assert [int(line.split()[0]) for line in marked.splitlines()[3:] if line] == [
        move["step"] for move in worst
    ]
    assert [line.split()[1] for line in accounts.splitlines()[3:]] == ["Zoë", "Bo", "Cy"]
    assert "\x1b" not in text


def test_view_includes_it_only_when_asked(document):
    def findings(*options):
        quickly("view", "game.json", "--save", "game.html", *options)
        after = Path("game.html").read_text("utf-8").split('id="review-findings">')[1]
        return json.loads(after.split("</script>")[0])

    assert findings() is None
    assert len(findings("--review")["accounts"]) == 3


def test_it_says_what_is_wrong(document, monkeypatch):
    assert "are 0 to 2, not 3" in quickly("review", "game.json", "--seat=3", status=2).stderr
    Path("short.json").write_text(json.dumps(document | {"steps": document["steps"][:9]}))
    assert "Step 9: The steps stop here" in quickly("review", "short.json", status=1).stderr
    monkeypatch.setattr(master, "is_built", lambda game: False)
    for command in (["review"], ["review", "--json"], ["view", "--review", "--save=game.html"]):
        done = quickly(*command, "game.json", status=1)
        assert ("is not compiled here" in done.stderr, done.stdout) == (True, "")
