import subprocess
import sys
from pathlib import Path

import pytest

from snowpit.starters.new_game import game_named
from tests.cli.kit import called, refusal
from tests.installed_games import OFFLINE, python


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_the_package_installs_passes_its_own_test_and_is_played_and_drawn(
    snowpit, native, tmp_path, monkeypatch
):
    site = tmp_path / "site"
    assert "snowpit play dunnes-eis" in snowpit("new-game", 'Dünnes "Eis"').stdout
    pip = [sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site, "./dunnes-eis-game"]
    subprocess.run(pip, check=True, capture_output=True)
    tested = python("-m", "unittest", "discover", "dunnes-eis-game/tests", sites=[site])
    assert ("Ran 3 tests" in tested.stderr, tested.returncode) == (True, 0), tested.stderr
    assert "Warning" not in tested.stderr

    monkeypatch.setenv("PYTHONPATH", str(site))
    snowpit("new", "dunnes-eis", "bot")
    starter = Path("bot/bot.py")
    starter.write_text(starter.read_text().replace("turn.legal", "turn.sample().legal()"))
    snowpit("check", "dunnes-eis", "bot")
    played = snowpit("play", "dunnes-eis", "house:search", "bot", "--replays", "games").stdout
    assert played.startswith('Dünnes "Eis", 1 game')
    snowpit("view", *Path("games").iterdir(), "--save", "game.html")
    assert '"type":"Grid"' in Path("game.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "id", "package", "title"),
    [
        ("thin-ice", "thin-ice", "thin_ice", "Thin Ice"),
        (" Ann's  game! ", "anns-game", "anns_game", "Ann's game!"),
        ("2048", "2048", "game_2048", "2048"),
        ("Random", "random", "game_random", "Random"),
        ("Arena", "arena", "game_arena", "Arena"),
        ("pass", "pass", "game_pass", "Pass"),
        ("{{id}} \\", "id", "id", "{{id}} \\"),
    ],
)
def test_a_name_gives_an_id_a_package_that_hides_no_other_and_a_title(name, id, package, title):
    game = game_named(name)
    exec(game.files()[f"{package}/__init__.py"], rules := {})
    assert (rules["Rules"].id, rules["Rules"].title) == (id, title)


@pytest.mark.parametrize(
    ("name", "problem"),
    [("Avalanche", "is taken"), ("OpenSpiel go", "is taken"), ("雪", "Latin"), ("a" * 51, "50")],
)
def test_a_name_that_will_not_do_writes_nothing(name, problem):
    assert problem in refusal("new-game", name, status=2)
    assert not list(Path().iterdir())


def test_it_never_writes_over_a_game():
    called("new-game", "thin-ice")
    Path("thin-ice-game/thin_ice/__init__.py").write_text("mine")
    assert "is there already" in refusal("new-game", "thin-ice", status=2)
    assert Path("thin-ice-game/thin_ice/__init__.py").read_text() == "mine"
