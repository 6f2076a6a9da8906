"""What a Python bot can import, and what its author is told when it cannot."""

import site
import sys
from pathlib import Path

import pytest

from arena import melds
from arena.languages import build, requirements
from arena.languages.python import runtime
from arena.source import Rejected
from sandbox import Cause, Ending, SandboxError
from tests.arena.languages import bots
from tests.ordinary_user import CHECKOUT

ADVICE = "Bots may import the standard library, numpy and the game rules."
IMPORTER = """
    import importlib
    for name in {names!r}:
        try:
            importlib.import_module(name)
            print(name)
        except (ImportError, PermissionError):
            pass
"""


def importable(box, folder, names):
    result = bots.run(box, folder, "python", {"bot.py": IMPORTER.format(names=names)})
    assert result.ending == Ending(Cause.EXITED), result.output
    return result.output.split()


def test_a_bot_imports_the_standard_library_numpy_and_the_rules_alone(any_box, tmp_path):
    allowed = ["sqlite3", "ssl", "lzma", "numpy.random", "arena.games.melding_snow", "arena.melds"]
    refused = ["arena.house", "arena.referee", "sandbox", "snowpit", "django", "pip", "pytest"]
    assert importable(any_box, tmp_path, allowed + refused) == allowed


def test_changing_the_path_reaches_nothing_more(native, none, tmp_path):
    folders = [str(CHECKOUT), str(Path(pytest.__file__).parents[1])]
    folders += site.getsitepackages([sys.base_prefix])
    names = ["django", "sandbox", "pip"]
    code = f"\n    import sys; sys.path += {folders!r}" + IMPORTER.format(names=names)
    assert bots.run(native, tmp_path / "in", "python", {"bot.py": code}).output == ""
    assert "django" in bots.run(none, tmp_path / "out", "python", {"bot.py": code}).output


def test_the_rules_come_compiled_and_numpy_starts_no_threads(any_box, tmp_path):
    code = """
        import os, sys
        compiled = []
        sys.addaudithook(lambda event, what: event == "compile" and compiled.append(str(what[1])))
        import helper, numpy, arena.melds
        from arena.games import find_game
        find_game("melding-snow")
        numpy.ones((300, 300)) @ numpy.ones((300, 300))
        print([name for name in compiled if name.endswith(".py")], arena.melds.COMPILED)
        print(*(line for line in open("/proc/self/status") if "Threads" in line), end="")
        exit(0)
    """
    result = bots.run(any_box, tmp_path, "python", {"bot.py": code, "helper.py": ""})
    assert result.output.split() == ["[]", str(melds.COMPILED), "Threads:", "1"]
    assert result.ending == Ending(Cause.EXITED)


def test_a_traceback_shows_the_bots_own_files_by_their_own_names(any_box, tmp_path):
    files = {
        "bot.py": "import lib.late\nlib.late.load()",
        "lib/late.py": "def load(): import torch",
    }
    result = bots.run(any_box, tmp_path, "python", files)
    assert result.output.startswith('Traceback (most recent call last):\n  File "bot.py", line 2')
    assert '  File "lib/late.py", line 1, in load\n    def load(): import torch\n' in result.output
    assert result.output.endswith(f"No module named 'torch'. {ADVICE}\n")
    assert result.ending == Ending(Cause.EXITED, 1)


def test_a_missing_import_is_told_alike_on_every_back_end(any_box, tmp_path):
    with pytest.raises(Rejected) as raised:
        build(bots.write(tmp_path, "python", {"bot.py": "import json\n\nimport django"}), any_box)
    assert str(raised.value).splitlines() == [
        f"bot.py, line 3: No module named 'django'. {ADVICE}",
        "If django is pure Python, copy it into the bot's folder. "
        "If not, do without it, or ask the site's operator to add it.",
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"bot.py": "from arena.house import x"}, "bot.py, line 1: No module named 'arena.house'."),
        ({"bot.py": "if __name__ == '__main__':\n import torch.nn"}, "bot.py, line 2: No module"),
        (
            {"bot.py": "import lib.gone", "lib/a.py": ""},
            "bot.py, line 1: No module named 'lib.gone'",
        ),
        (
            {
                "bot.py": "import a.b",
                "a/b/__init__.py": "from .. import c",
                "a/c.py": "import torch",
            },
            "a/c.py, line 1: No module named 'torch'.",
        ),
        ({"bot.py": "import old", "old.py": "print 'hi'"}, "old.py, line 1: SyntaxError: Missing"),
        ({"bot.py": "x = 1\nreturn x"}, "bot.py, line 2: SyntaxError: 'return' outside function"),
        ({"bot.py": "if 1:\npass"}, "bot.py, line 2: IndentationError"),
        ({"bot.py": "x = 1\0"}, "bot.py"),
        ({"bot.py": "-" * 100_000 + "1"}, "bot.py: Python cannot compile it: it is nested too"),
    ],
)
def test_what_is_sure_to_fail_is_rejected(none, tmp_path, files, message):
    with pytest.raises(Rejected) as raised:
        build(bots.write(tmp_path, "python", files), none)
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize(
    "files",
    [
        {"bot.py": "try:\n import torch\nexcept ImportError:\n pass"},
        {"bot.py": "import typing\nif typing.TYPE_CHECKING:\n import torch"},
        {"bot.py": "def train():\n import torch"},
        {"bot.py": "", "train.py": "import torch", "old.py": "print 'hi'"},
        {"bot.py": "import a", "a.py": "if __name__ == '__main__':\n import torch"},
        {"bot.py": "import sys; sys.path.append('lib')\nimport a", "lib/a.py": ""},
        {"bot.py": "import os.path, collections.abc\nfrom a import b", "a/__init__.py": "b = 1"},
        {"bot.py": "import a", "a.py": "import b", "b.py": "import a, __main__"},
        {"src/bot.py": "import beside, src.beside", "src/beside.py": ""},
        {"bot.py": "import ast, start", "ast.py": "", "start.py": ""},
        {"bot.py": "import pickle\nclass A: pass\npickle.loads(pickle.dumps(A()))"},
    ],
)
def test_what_works_is_accepted(none, tmp_path, files):
    result = bots.run(none, tmp_path, "python", files)
    assert (result.ending, result.output) == (Ending(Cause.EXITED), "")


def test_building_runs_none_of_the_bots_code(none, tmp_path):
    trap = "open('ran', 'w')"
    names = ("bot.py", "ast.py", "traceback.py", "tokenize.py", "a/__init__.py", "a/b.py")
    files = dict.fromkeys(names, trap) | {"bot.py": f"import a.b, ast\n{trap}"}
    build(bots.write(tmp_path, "python", files), none)
    assert not (tmp_path / "ran").exists()


def test_an_operator_adds_a_package_and_it_brings_what_it_needs(native, configure, tmp_path):
    configure('[python]\npackages = ["markdown-it-py"]')
    names = ["numpy", "markdown_it", "mdurl"]
    assert importable(native, tmp_path, [*names, "rich"]) == names
    assert [each.partition("==")[0] for each in requirements()] == [
        "numpy",
        "markdown-it-py",
        "onnxruntime",
        "open_spiel",
    ]


def test_an_operators_package_that_is_not_installed_is_our_error(none, configure, tmp_path):
    configure('[python]\npackages = ["not-installed-here"]')
    with pytest.raises(SandboxError, match="pip install not-installed-here"):
        build(bots.write(tmp_path, "python", {"bot.py": ""}), none)


def test_another_distributions_game_comes_with_its_entry_point(any_box, tmp_path, monkeypatch):
    installed = {
        "igloo/__init__.py": "",
        "igloo-1.dist-info/METADATA": "Name: igloo\nVersion: 1",
        "igloo-1.dist-info/entry_points.txt": "[snowpit.games]\nigloo = igloo:Igloo",
        "neighbour.py": "",
    }
    record = "\n".join(f"{name},," for name in installed if name.startswith("igloo"))
    bots.write(tmp_path / "site", "python", installed | {"igloo-1.dist-info/RECORD": record})
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(runtime, "_prepared", {})
    code = """
        import igloo, importlib.metadata, importlib.util
        print(*importlib.metadata.entry_points(group="snowpit.games").names)
        print(importlib.util.find_spec("neighbour"))
    """
    assert bots.run(any_box, tmp_path, "python", {"bot.py": code}).output == "igloo\nNone\n"


def test_a_cache_that_was_cleared_is_made_again(native, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "_prepared", {})
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for attempt in ("first", "second"):
        assert importable(native, tmp_path / attempt, ["numpy", "arena"]) == ["numpy", "arena"]
        (tmp_path / "cache").rename(tmp_path / attempt / "cleared")


def test_the_authors_variables_do_not_hide_a_missing_flush(none, tmp_path, monkeypatch):
    for name in ("PYTHONUNBUFFERED", "PYTHONOPTIMIZE", "PYTHONSAFEPATH"):
        monkeypatch.setenv(name, "1")
    code = "import os; print('unflushed'); os._exit(7 if __debug__ else 0)"
    result = bots.run(none, tmp_path, "python", {"bot.py": code})
    assert (result.output, result.ending) == ("", Ending(Cause.EXITED, 7))
