"""A project that played at 1eecca5 keeps its entry point, and is built into the same program."""

import json
from pathlib import Path

import pytest

from arena.intake import digest, take_in
from arena.source import Source
from tests import services
from tests.arena.projects import layouts
from tests.uploads import read_folder, write_folder

pytestmark = pytest.mark.slow

KEPT = json.loads(Path(__file__).with_name("released.json").read_text())


def test_each_keeps_its_language_its_entry_point_its_hash_and_its_files(tmp_path):
    assert len(KEPT) == 182
    for seed, (*facts, _) in KEPT.items():
        source = layouts.taken(int(seed), tmp_path / seed)
        assert [source.language, source.entry, digest(source)[:8]] == facts, seed
        assert read_folder(source.folder) == read_folder(tmp_path / seed / "upload"), seed


def test_no_program_in_a_newer_language_takes_its_place(tmp_path):
    newer = {name: layouts.OTHERS[name] for name in ("main.rs", "bot.ts", "main.go", "Program.cs")}
    for seed, (_, entry, *_) in KEPT.items():
        upload = write_folder(tmp_path / seed, layouts.project(int(seed)) | newer)
        assert take_in(upload, tmp_path / f"{seed}-taken").entry == entry, seed


@pytest.mark.parametrize("language", ["python", "javascript", "c", "cpp", "java"])
def test_one_whose_helper_is_among_tests_or_output_answers_as_it_did(tmp_path, language):
    services.tools_for(language)
    seeds = [
        seed
        for seed, (id, *_) in KEPT.items()
        if id == language
        if any(
            f"{each}/helper" in " ".join(layouts.project(int(seed))) for each in ("test", "build")
        )
    ]
    assert seeds
    for seed in seeds[:2]:
        assert layouts.answer(layouts.taken(int(seed), tmp_path / seed)) == KEPT[seed][-1], seed


@pytest.mark.parametrize(
    "settings",
    ['leave_out = ["word.c"]', 'defines = 3\nheader_folders = ["/", "../.."]', "leave_out = ["],
)
def test_a_stored_bot_builds_whatever_its_bot_toml_says(tmp_path, settings):
    services.tools_for("c")
    files = {
        "bot.c": "int puts(const char *); extern char word[];\nint main(void) { puts(word); }",
        "word.c": 'char word[] = "snow";',
        "bot.toml": settings,
    }
    assert layouts.answer(Source(write_folder(tmp_path, files), "c", "bot.c")) == "snow"
