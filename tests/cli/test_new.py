import json
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from arena import parts
from arena.games import find_game, game_ids
from arena.local.bots import LocalBot, Setting, prepared
from arena.local.debugging import start_for_debugging
from arena.referee.player import Allowance
from arena.trial import run_trial
from snowpit.cli import COMMANDS
from snowpit.starters import Language
from tests import services
from tests.cli.kit import PATIENT, called, refusal

AWKWARD_MOVE = 'say "é" \\ / \t\n ☃ 🂡 [{,:}]'
AWKWARD_VIEW = {"": [[], {}, None, True, False, -1.5e-7], "legal": ["a b c d e f g h i j"], "id": 9}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("language", get_args(Language))
def test_a_starter_passes_a_trial_in_the_sandbox_and_reads_any_json(native, language, monkeypatch):
    services.tools_for(language)
    monkeypatch.setattr(parts, "CPP_RULES", "absent.hpp")  # A search needs a real view.
    called("new", "snowman-meltdown", "my bot", "--language", language)
    assert not any(re.search(r"{{\w", file.read_text()) for file in Path("my bot").rglob("*.*"))
    setting = Setting("snowman-meltdown", "standard", Allowance(), "native")
    with prepared(["my bot"], setting) as (bot,):
        assert run_trial(setting.game, "standard", 2, setting.player(bot), "seed").reason is None
        assert answers_to_an_awkward_turn(bot) == {AWKWARD_MOVE}
        assert bot.parameters["enough_words"].has_range
        given = {"other": -1.5e-7, "enough_words": 1}
        assert answers_to_an_awkward_turn(bot, parameters=given) == {AWKWARD_MOVE, "pass"}


def test_the_cpp_starters_search_beats_random_play():
    services.tools_for("cpp")
    called("new", "snowman-meltdown", "bot", "--language", "cpp")
    table = ("snowman-meltdown", "bot", "house:random", "--jobs", 1)
    said = called("play", *table, "--games", 10, "--seed", "snow", *PATIENT).stdout
    assert re.search(r"0  bot +10 \(100%\) .* 0 .* MiB\n", said), said


def answers_to_an_awkward_turn(bot: LocalBot, **more):
    start = {"type": "start", "seat": 0, "players": 2, "bot_seed": 2**31 - 1} | more
    turn = {"type": "turn", "id": 1234567, "time_ms": 1, "view": AWKWARD_VIEW, "events": []}
    lines = [start, {"type": "later"}, turn | {"legal": ["pass", AWKWARD_MOVE]}]
    *before, asked = (json.dumps(line).encode() + b"\n" for line in lines)
    with start_for_debugging(bot.program) as process:
        process.tell(b"".join(before))
        return {process.ask(asked, turn["id"]).move for _ in range(30)}


@pytest.mark.parametrize("game", game_ids())
def test_the_python_starter_has_each_games_typed_view(game):
    called("new", game)
    namespace = {"__name__": "bot"}
    exec(Path(f"{game}-bot/bot.py").read_text(), namespace)
    assert namespace["View"] is find_game(game).view_type


@pytest.mark.parametrize("game", game_ids())
def test_the_go_starter_reads_each_games_view_into_its_types(game):
    services.tools_for("go")
    called("new", game, "bot", "--language", "go")
    strict = "input.DisallowUnknownFields()\n\trandom :="
    others = "Protocol, Game, Variant, Rules, Players, Seat, Clock, Memory_MB, Scores, Ranks any"
    code = Path("bot/main.go").read_text().replace("random :=", strict)
    Path("bot/main.go").write_text(code.replace("Message struct {", f"Message struct {{ {others};"))
    rules = find_game(game)
    variant, players = next(iter(rules.variants)), rules.table_sizes[0]
    setting = Setting(game, variant, Allowance(), "none")
    with prepared(["bot"], setting) as (bot,):
        assert run_trial(rules, variant, players, setting.player(bot), "s").reason is None


def test_the_typescript_starter_declares_the_view_and_the_events():
    called("new", "avalanche", "bot", "--language", "typescript")
    declared = Path("bot/src/messages.ts").read_text()
    assert "  history: [number, string][];\n  last: PlayedSet | null;\n" in declared
    assert "export type Event = Dealt | Received | " in declared
    assert 'export type Dealt = {\n  type: "deal";\n};' in declared


def test_the_commands_that_it_suggests_work_on_any_system(snowpit, portable):
    said = snowpit("new", "must-not-follow").stdout
    play, check = (line.split()[1:] for line in said.splitlines() if line.startswith("  snowpit"))
    assert "fault" not in snowpit(*play, "--games", 1, *PATIENT).stdout.replace("faults", "")
    assert snowpit(*check, "--sandbox", "none", *PATIENT).stdout.startswith("Accepted")


def test_nothing_is_written_over():
    Path("RULES.md").write_text("mine")
    assert "RULES.md is there already" in refusal("new", "avalanche", ".", status=2)
    assert "is a file" in refusal("new", "avalanche", "RULES.md", status=2)
    assert [file.read_text() for file in Path().iterdir()] == ["mine"]


def test_games_lists_them_all_and_gives_the_rules(snowpit, portable):
    ours = snowpit("games").stdout.partition("\n\n")[0]
    assert [line.split()[0] for line in ours.splitlines()[1:]] == game_ids()
    assert called("games", "avalanche").stdout.startswith("# Avalanche\n")
    assert "The games: melding-snow" in refusal("games", "chess", status=2)


def test_help_needs_nothing_of_the_server_and_has_no_colour_in_a_pipe(snowpit, portable):
    said = snowpit("--help").stdout
    assert all(f" {command} " in said for command in COMMANDS)
    assert "\x1b" not in said


@pytest.mark.parametrize("command", sorted(set(COMMANDS) - {"manage"}))
def test_every_command_shows_an_example(command):
    assert f"Example: snowpit {command}" in called(command, "--help").stdout


@pytest.mark.parametrize(("typed", "offered"), [("comp", "compare"), ("new av", "avalanche")])
def test_the_shell_completes_commands_and_games(snowpit, monkeypatch, typed, offered):
    monkeypatch.setenv("_SNOWPIT_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"snowpit {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert snowpit().stdout.split() == [offered]


def test_the_portable_guard_does_catch_a_linux_only_import(portable):
    done = subprocess.run(
        [sys.executable, "-c", "import sandbox.unconfined.linux"], capture_output=True, text=True
    )
    assert "which needs Linux" in done.stderr
