"""Projects as their authors keep them: each is built, and answers a turn."""

import pytest

from tests.arena.projects import c_projects, java_projects, javascript_projects, python_projects
from tests.arena.projects.players import CASES
from tests.arena.projects.playing import assert_plays, rejection, taken

pytestmark = pytest.mark.slow

KINDS = (python_projects, javascript_projects, c_projects, java_projects)
ACCEPTED = {name: files for kind in KINDS for name, files in kind.ACCEPTED.items()}
REJECTED = {words: files for kind in KINDS for words, files in kind.REJECTED.items()}
SAMPLES = {
    "maven-with-a-test": ("java", "src/main/java/org/club/Bot.java"),
    "maven-with-a-resource": ("java", "src/main/java/org/club/Bot.java"),
    "java-with-a-jar": ("java", "src/Bot.java"),
    "gradle-with-javadoc": ("java", "src/main/java/org/club/algo/Strategy.java"),
    "cmake-with-include": ("cpp", "src/main.cpp"),
    "cpp-with-a-c-file": ("cpp", "main.cpp"),
    "python-src-layout": ("python", "src/frosty/main.py"),
    "python-package.zip": ("python", "main.py"),
    "node-main-in-package-json": ("javascript", "src/player.js"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_plays(native, tmp_path, name):
    source = taken(CASES / name, tmp_path)
    assert (source.language, source.entry) == SAMPLES[name]
    assert_plays(source, native)


def test_a_zipped_notebook_is_told_how_to_export(native, tmp_path):
    reason = rejection(CASES / "zipped-notebook.zip", tmp_path, native)
    assert '"bot.ipynb" is a Jupyter notebook' in reason
    assert "jupyter nbconvert --to script" in reason


@pytest.mark.parametrize("name", ACCEPTED)
def test_a_project_plays(native, tmp_path, name):
    source = taken(ACCEPTED[name], tmp_path)
    assert source.entry == next(iter(ACCEPTED[name]))
    assert_plays(source, native)


@pytest.mark.parametrize("words", REJECTED)
def test_a_rejection_names_the_cause_and_the_way_out(native, tmp_path, words):
    assert words in rejection(REJECTED[words], tmp_path, native)
