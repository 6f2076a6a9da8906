"""What played before Snowpit knew Rust, Go and TypeScript plays as it did."""

import pytest

from arena.intake import take_in
from arena.languages import languages
from tests.arena.languages.whole_projects import taken_in

PYTHON = 'import sys\nfor line in sys.stdin: print({"move": 1})'
JAVASCRIPT = 'process.stdin.on("data", (line) => console.log({ id: 1, move: line }));'
TYPESCRIPT = JAVASCRIPT.replace("(line)", "(line: Buffer)")
GO = 'package main\nfunc main() { read(os.Stdin, "move") }'
RUST = 'fn main() { read(stdin(), "move") }'
CARGO = {"Cargo.toml": '[package]\nname = "a"', "src/main.rs": RUST}
RECIPE = """
    title = "Mine"
    suffixes = [".go"]
    entries = ["bot.go"]
    version = ["gccgo", "--version"]
    run = ["gorun", "{entry}"]
    sample = ""
"""


@pytest.mark.parametrize(
    ("language", "files"),
    [
        ("python", {"player.py": PYTHON, "tools/main.go": GO}),
        ("python", {"player.py": PYTHON, "main.go": GO, "go.mod": "module bot"}),
        ("python", {"py/a.py": "import lib.b", "py/lib/b.py": PYTHON, **CARGO}),
        ("python", {"py/a.py": "from arena.bot import run\nrun(min)", **CARGO}),
        ("javascript", {"dist/bot.js": JAVASCRIPT, "bot.ts": TYPESCRIPT}),
        ("javascript", {"bot.js": JAVASCRIPT, "bot.ts": TYPESCRIPT}),
        ("c", {"c/a.c": 'int main() { scanf("move"); }', "main.rs": RUST}),
        # None of these could play then.
        ("go", {"main.go": GO, "plot.py": "import matplotlib"}),
        ("go", {"cmd/bot/main.go": GO, "go.mod": "module x", "plot.py": "print(1)"}),
        ("rust", {"src/main.rs": RUST, **CARGO, "rivals/a.py": PYTHON, "rivals/b.py": PYTHON}),
        ("typescript", {"src/index.ts": TYPESCRIPT, "jest.config.js": "module.exports = {}"}),
        (
            "typescript",
            {
                "src/index.ts": TYPESCRIPT,
                "dist/index.js": JAVASCRIPT,
                "jest.config.js": "",
                "package.json": '{"main": "dist/index.js"}',
            },
        ),
    ],
)
def test_the_first_file_is_the_entry_point(tmp_path, language, files):
    source = taken_in(tmp_path, files)
    assert (source.language, source.entry) == (language, next(iter(files)))


def test_data_with_a_newer_languages_suffix_is_untouched(tmp_path):
    data = {"games.go": b"\xff\xfe\r\n\x00", "BOOK.RS": b"a\r\n", "times.ts.txt": b"1"}
    (tmp_path / "upload").mkdir()
    for name, contents in (data | {"bot.py": PYTHON.encode()}).items():
        (tmp_path / "upload" / name).write_bytes(contents)
    source = take_in(tmp_path / "upload", tmp_path / "bot")
    assert {name: (source.folder / name).read_bytes() for name in data} == data


@pytest.mark.parametrize(
    ("name", "code", "language", "entry"),
    [
        ("bot.ts", JAVASCRIPT, "javascript", "bot.js"),
        ("bot.ts", TYPESCRIPT, "typescript", "bot.ts"),
        ("bot.ts", JAVASCRIPT + "\nconst seen = new Set<string>();", "typescript", "bot.ts"),
        ("bot.ts", JAVASCRIPT + "\nlet depth: Depth;", "typescript", "bot.ts"),
        ("BOT.RS.txt", RUST, "rust", "BOT.rs"),
        ("pasted", RUST, "rust", "main.rs"),
        ("pasted", GO, "go", "main.go"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_lone_file(tmp_path, name, code, language, entry, encoding):
    (tmp_path / name).write_text(code, encoding=encoding)
    source = take_in(tmp_path / name, tmp_path / "bot")
    assert (source.language, source.entry) == (language, entry)
    assert (source.folder / entry).read_text(encoding="utf-8") == code


@pytest.mark.parametrize("id", ["go", "golang"])
def test_an_operators_own_recipe_for_go_is_used_as_it_stands(tmp_path, monkeypatch, id):
    (tmp_path / "languages.toml").write_text(f"[{id}]\n{RECIPE}")
    monkeypatch.setenv("SNOWPIT_LANGUAGES", str(tmp_path / "languages.toml"))
    theirs = languages()[id]
    assert (theirs.build, theirs.family, theirs.environment) == ((), "", {})
    source = taken_in(tmp_path, {"bot.go": GO, "tools/rival.py": PYTHON})
    assert (source.language, source.entry) == (id, "bot.go")
