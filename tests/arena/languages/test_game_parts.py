"""Of a game's folder a bot gets the rules and the encoding, and never the house bot."""

import site
import sys

import pytest

from arena import parts
from arena.games import find_game
from arena.games.registry import BUILT_IN, package_of
from arena.languages.python import runtime
from tests.arena.languages import bots
from tests.arena.languages.test_python import importable
from tests.installed_games import example_site, install_example, variation  # noqa: F401

FILES_IN_SIGHT = """
    import pathlib, arena
    library = pathlib.Path(arena.__file__).parents[2]
    print(*(file.relative_to(library).as_posix() for file in library.rglob("*")))
"""
OPENER = """
    for file in {files!r}:
        try:
            print(open(file).read())
        except OSError:
            print("refused")
"""


@pytest.fixture(scope="module")
def editable_site(tmp_path_factory):
    return install_example(tmp_path_factory.mktemp("editable"), "--editable")


@pytest.fixture
def install(monkeypatch):
    """Call it with a folder of packages, which this process then has until the test ends."""
    monkeypatch.setattr(runtime, "_prepared", {})
    for name in ("path", "meta_path", "path_hooks"):
        monkeypatch.setattr(sys, name, getattr(sys, name).copy())
    yield site.addsitedir
    for name in [name for name in sys.modules if name.startswith("__editable___snowpit_icicles")]:
        del sys.modules[name]


@pytest.mark.parametrize("installed", ["example_site", "editable_site"])
def test_no_house_bot_is_in_a_bots_library(any_box, tmp_path, install, installed, request):
    install(request.getfixturevalue(installed))
    packages = [*map(package_of, BUILT_IN), "icicles"]
    names = [f"{package}.{part}" for package in packages for part in (*parts.MODULES, "_master")]
    encodings = [f"{package}.encoding" for package in packages]
    assert importable(any_box, tmp_path / "imports", names) == encodings

    files = bots.run(any_box, tmp_path / "files", "python", {"bot.py": FILES_IN_SIGHT}).output
    assert "rules/icicles/encoding.py" in files
    assert [name for name in parts.KEPT_FROM_BOTS if name in files] == []


def test_a_house_bot_cannot_be_read_where_it_is_installed(box, tmp_path, install, editable_site):
    install(editable_site)
    files = [parts.path(find_game(game), "greedy.py") for game in BUILT_IN]
    files.append(editable_site.parent / "source" / "icicles" / "greedy.py")
    for folder in {file.parent for file in files}:
        files += [*folder.glob("_master.*"), *folder.glob("master.*"), *folder.glob("master/*.hpp")]
    assert {"weights.hpp", "_master.abi3.so"} < {file.name for file in files}
    assert all(file.is_file() for file in files)
    code = OPENER.format(files=list(map(str, files)))
    said = bots.run(box, tmp_path, "python", {"bot.py": code}).output
    assert said.split() == ["refused"] * len(files)


def test_an_encoding_works_in_a_bot(any_box, tmp_path, install, example_site):  # noqa: F811
    install(example_site)
    code = """
        from arena.encodings import Encoding
        print(Encoding("avalanche", 3).moves[0], Encoding("icicles", 3).moves[0])
    """
    assert bots.run(any_box, tmp_path, "python", {"bot.py": code}).output == "draw play 1\n"


def test_only_a_package_that_names_its_folder_has_files_kept_back(any_box, tmp_path, install):
    files = dict.fromkeys(["greedy/__init__.py", "greedy.py.orig", "choices.py", "static/a"], "")
    variation(tmp_path / "site", "older", files, parts=False)
    variation(tmp_path / "site", "newer", files | {"greedyish.py": ""})
    install(tmp_path / "site")
    seen = bots.run(any_box, tmp_path, "python", {"bot.py": FILES_IN_SIGHT}).output.split()
    assert [name for name in files if f"rules/older/{name}" in seen] == list(files)
    assert [name for name in files if f"rules/newer/{name}" in seen] == []
    assert "rules/newer/greedyish.py" in seen
