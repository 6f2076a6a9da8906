"""Reading a project, in which a build may have run."""

from pathlib import PurePosixPath

import pytest

from arena.languages.layout import covers
from arena.languages.project import Project
from tests.uploads import write_folder


def test_no_link_is_followed(tmp_path):
    outside = write_folder(tmp_path / "outside", {"a.toml": 'defines = ["SECRET"]'})
    folder = write_folder(tmp_path / "bot", {"bot.c": ""})
    (folder / "bot.toml").symlink_to(outside / "a.toml")
    (folder / "lib").symlink_to(outside)
    project = Project(folder)
    assert (project.files, any(project.layout)) == ([PurePosixPath("bot.c")], False)
    for name in ("bot.toml", "lib/a.toml", "../outside/a.toml"):
        assert project.read(PurePosixPath(name)) == project.manifest(PurePosixPath(name)) == ""


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.json", "[" * 100_000), ("a.json", "9" * 9999), ("a.toml", "a." * 60_000 + "a=1")],
    ids=["deep", "long number", "deep key"],
)
def test_a_manifest_that_is_costly_to_parse_says_nothing(tmp_path, name, text):
    assert Project(write_folder(tmp_path, {name: text})).table(PurePosixPath(name)) == {}


@pytest.mark.parametrize(
    ("pattern", "covered"),
    [
        ("old", {"old/a.c"}),
        ("old*", {"old/a.c", "older.c"}),
        ("*.c", {"old/a.c", "older.c", "src/old/b.c"}),
        ("**/old", {"old/a.c", "src/old/b.c"}),
        ("src/*.cpp", {"src/b.cpp"}),
    ],
)
def test_what_a_pattern_leaves_out(pattern, covered):
    files = ("old/a.c", "older.c", "src/old/b.c", "src/b.cpp")
    assert {file for file in files if covers(pattern, PurePosixPath(file))} == covered
