"""A game is one folder: how its optional parts are found, and what a broken one does."""

import re
from pathlib import Path

import pytest

from arena import parts
from arena.games import find_game
from arena.games.registry import BUILT_IN
from tests.installed_games import distribution, python, variation

CHECKOUT = Path(__file__).parents[3]
GREEDY = "VERSION = 7\ndef choose(view, legal, rng): return legal[0]\n"
ENCODING = "def moves(players): return ['play 1']\ndef observe(view): return [0.0]\n"
CHOICES = """
from arena.choices import Choice
def prompt(game): return "Well?"
def choice(game, move, names): return Choice(move, move.upper())
"""
EVERY_PART = {
    "greedy.py": GREEDY,
    "encoding.py": ENCODING,
    "choices.py": CHOICES,
    "static/drawing.js": "",
}
SURVEY = """
    import sys
    from arena import parts
    from arena.games import find_game
    from arena.house import stand_in

    for game in map(find_game, sys.argv[1:]):
        found = [name for name in parts.MODULES if parts.module(game, name)]
        found += ["drawing"] if parts.path(game, parts.DRAWING) else []
        print(game.id, stand_in(game).name, *found)
"""


def survey(*games, sites):
    done = python("-c", SURVEY, *games, sites=sites)
    assert done.stderr == ""
    return done.stdout.splitlines()


@pytest.mark.parametrize("game", list(map(find_game, BUILT_IN)), ids=BUILT_IN)
def test_a_built_in_game_has_every_part(game):
    assert [name for name in parts.MODULES if not parts.module(game, name)] == []
    files = [parts.DRAWING, parts.STYLES, parts.EMBLEM, "rules.md"]
    assert [name for name in files if not parts.path(game, name)] == []


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_source_outside_its_folder_names_a_game(game):
    name = re.compile(r"\b" + game.replace("-", "[-_ ]?") + r"\b", re.IGNORECASE)
    examples = re.compile(r'""".*?"""|(?:epilog|help)="[^"]*"', re.DOTALL)
    allowed = [parts.path(find_game(game), ""), CHECKOUT / "arena" / "melds"]
    lines = [
        (file.name, line)
        for top in ("arena", "platform", "sandbox")
        for file in (CHECKOUT / top).rglob("*")
        if file.suffix in (".py", ".js", ".css", ".svg", ".html", ".toml")
        and not any(map(file.is_relative_to, allowed))
        for line in examples.sub("", file.read_text("utf-8")).splitlines()
        if name.search(line)
    ]
    assert [file for file, _ in lines] == ["registry.py"], lines


def test_a_drawing_imports_only_the_kit_and_its_own_files():
    files = [*CHECKOUT.glob("arena/games/*/static/*.js"), *CHECKOUT.glob("examples/**/*.js")]
    imported = {name for file in files for name in re.findall(r'from "(.*)";', file.read_text())}
    assert {name for name in imported if not name.startswith("./")} == {"../../viewer/kit.js"}


def test_a_package_that_names_no_folder_has_no_parts_whatever_its_files(example_site, tmp_path):
    variation(tmp_path, "older", EVERY_PART, parts=False)
    assert survey("older", "icicles", sites=[example_site, tmp_path]) == [
        "older house:random",
        "icicles house:greedy encoding greedy choices",
    ]


def test_games_in_one_package_each_have_their_own_parts(example_site, tmp_path):
    entry_points = """
        [snowpit.games]
        one = box:One
        two = box:Two
        three = box:Three
        lone = lone:Lone
        [snowpit.parts]
        one = box.one
        two = box.two
    """
    classes = "".join(f"class {n}(Icicles): id = '{n.lower()}'\n" for n in ("One", "Two", "Three"))
    files = {
        "box/__init__.py": f"from icicles import Icicles\n{classes}",
        "box/greedy.py": GREEDY,
        "box/one/greedy/__init__.py": GREEDY,
        "box/two/choices.py": CHOICES,
        "lone.py": "from arena.games.avalanche import *\nclass Lone(Avalanche): id = 'lone'",
        **EVERY_PART,
    }
    distribution(tmp_path, "box", entry_points, files)
    assert survey("one", "two", "three", "lone", sites=[example_site, tmp_path]) == [
        "one house:greedy greedy",
        "two house:random choices",
        "three house:random",
        "lone house:random",
    ]


@pytest.mark.parametrize(
    ("file", "text", "problem"),
    [
        ("greedy.py", "import torch_", "raised ModuleNotFoundError: No module named 'torch_'"),
        ("greedy.py", "def choose(:", "raised SyntaxError"),
        ("greedy.py", "VERSION = 1", "it does not define choose"),
        ("greedy.py", GREEDY + "VERSION = '2'", "VERSION must be a whole number"),
        ("greedy.py", GREEDY + "EFFORT = 300", "EFFORT must be an arena.house.Effort"),
        ("greedy.py", GREEDY.replace("legal[0]", "'fold'"), "chose 'fold', which is not legal"),
        ("encoding.py", "raise SystemExit", "raised SystemExit"),
        ("encoding.py", ENCODING, "lacks 'play "),
        ("choices.py", CHOICES.replace('"Well?"', "1 / 0"), "raised ZeroDivisionError"),
        ("choices.py", CHOICES.replace("Choice(move,", "(move,"), "must give a Choice"),
        ("choices.py", CHOICES.replace("move.upper()", "'Go'"), "gives two moves one label"),
        ("choices.py", CHOICES.replace("upper()", "upper(), move"), "got `str` - at `$.picks`"),
        ("static/emblem.svg", "<svg/>", "must begin <svg xmlns"),
    ],
)
@pytest.mark.slow
def test_conformance_names_a_broken_part(example_site, tmp_path, file, text, problem):
    variation(tmp_path, "mine", {file: text})
    done = python("-m", "arena.conformance", "mine", "--games=1", sites=[example_site, tmp_path])
    (failure,) = [line for line in done.stdout.splitlines() if "FAILED" in line]
    assert (done.returncode, file in failure, problem in failure) == (1, True, True), failure


def test_conformance_sees_rules_that_import_what_bots_do_not_get(example_site, tmp_path):
    variation(tmp_path, "mine", {"greedy.py": GREEDY, "__init__.py": "from . import greedy"})
    done = python("-m", "arena.conformance", "mine", "--games=1", sites=[example_site, tmp_path])
    assert "importing mine.greedy, which bots do not get" in done.stdout


@pytest.mark.parametrize("command", ["play", "compare"])
def test_a_command_names_a_broken_greedy_and_plays_nothing(example_site, tmp_path, command):
    variation(tmp_path, "mine", {"greedy.py": "VERSION = 1"})
    arguments = [command, "mine", "house:random", "house:search"]
    done = python("-m", "snowpit", *arguments, sites=[example_site, tmp_path])
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "mine/greedy.py cannot be used: it does not define choose.\n"


@pytest.mark.parametrize(
    ("named", "problem"), [("lone", "names a lone module"), ("typo", "No module named 'typo'")]
)
def test_an_entry_that_names_no_package_is_explained(example_site, tmp_path, named, problem):
    entry_points = f"[snowpit.games]\nlone = lone:Lone\n[snowpit.parts]\nlone = {named}"
    rules = "from icicles import Icicles\nclass Lone(Icicles): id = 'lone'"
    distribution(tmp_path, "lone", entry_points, {"lone.py": rules})
    arguments = ["play", "lone", "house:random", "house:random"]
    done = python("-m", "snowpit", *arguments, sites=[example_site, tmp_path])
    assert done.stderr.startswith(f'The entry lone = "{named}" under snowpit.parts cannot be used')
    assert problem in done.stderr


def test_an_installed_game_with_an_encoding_is_a_learning_environment(example_site):
    script = """
        from pettingzoo.test import api_test
        from arena.learning import env
        api_test(env("icicles"), num_cycles=10)
    """
    done = python("-c", script, sites=[example_site])
    assert "Passed API test" in done.stdout, done.stderr
