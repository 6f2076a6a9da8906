"""Go's modules, as their authors keep them."""

import pytest

from arena.languages import build
from arena.languages.drivers.inside.go import CACHE
from tests.arena.languages import bots
from tests.arena.languages.whole_projects import outcome, refusal, taken_in

BROKEN = "package main\nfunc main() { this does not compile }"


def printing(what, *imports):
    lines = "".join(f'import "{each}"\n' for each in ("fmt", *imports))
    return f"package main\n{lines}func main() {{ fmt.Println({what}) }}"


def test_a_module_from_a_later_go_with_commands_tests_and_embedded_files(box, tmp_path):
    files = {
        "go.mod": """
            module github.com/ada/frost // the bot

            go 1.99.1

            toolchain go1.99.2

            tool golang.org/x/tools/cmd/stringer

            require (
                github.com/stretchr/testify v1.9.0
                golang.org/x/tools v0.30.0 // indirect
            )
        """,
        "cmd/frost/main.go": printing("book.Text, system", "github.com/ada/frost/internal/book"),
        "cmd/frost/system_linux.go": 'package main\nconst system = "linux"',
        "cmd/frost/system_windows.go": 'package main\nconst system = "windows"',
        "cmd/frost/main_test.go": 'package main\nimport "github.com/stretchr/testify/assert"',
        "cmd/train/main.go": BROKEN,
        "gen.go": f"//go:build ignore\n\n{BROKEN}",
        "internal/book/book.go": """
            package book
            import _ "embed"
            //go:embed openings.txt
            var Text string
        """,
        "internal/book/openings.txt": "e4",
        "plot.py": "import matplotlib",
    }
    assert outcome(box, tmp_path, files) == ("cmd/frost/main.go", "e4 linux")


PROJECTS = {
    "vendored": {
        "main.go": printing("dice.Roll", "example.com/dice"),
        "go.mod": "module bot\ngo 1.99.0\nrequire example.com/dice v1.0.0",
        "vendor/modules.txt": "# example.com/dice v1.0.0\n## explicit; go 1.98.0\nexample.com/dice",
        "vendor/example.com/dice/dice.go": "package dice\nconst Roll = 6",
    },
    "replaced": {
        "player/main.go": printing("dice.Roll", "example.com/dice"),
        "player/go.mod": """
            module player
            go 1.99
            require example.com/dice v0.0.0
            replace example.com/dice => ../dice
        """,
        "dice/go.mod": "module example.com/dice\ngo 1.99.0",
        "dice/dice.go": "package dice\nconst Roll = 6",
    },
    "workspace": {
        "player/main.go": printing("dice.Roll", "example.com/dice"),
        "go.work": "go 1.99.0\nuse (\n\t./player\n\t./dice\n)",
        "player/go.mod": "module player\ngo 1.99.0",
        "dice/go.mod": "module example.com/dice\ngo 1.99.0",
        "dice/dice.go": "package dice\nconst Roll = 6",
    },
    "no go.mod, and an old bot": {
        "bot.go": printing("dice.Roll", "github.com/ada/frost/dice"),
        "first_try.go": BROKEN,
        "dice/dice.go": "package dice\nconst Roll = 6",
    },
    "a file that bot.toml leaves out": {
        "main.go": printing("roll"),
        "dice.go": "package main\nconst roll = 6",
        "dice_v1.go": "package main\nconst roll = 1",
        "bot.toml": 'leave_out = ["*_v1.go"]',
    },
    "saved on Windows": {
        "main.go": printing("6").replace("\n", "\r\n"),
        "go.mod": "\N{BYTE ORDER MARK}module bot\r\n\r\ngo 1.22.0\r\n",
    },
}


@pytest.mark.parametrize("name", PROJECTS)
def test_packages_are_found_wherever_go_would_look(box, tmp_path, name):
    assert outcome(box, tmp_path, PROJECTS[name]) == (next(iter(PROJECTS[name])), "6")


def test_of_several_commands_the_one_called_bot_plays(tmp_path):
    files = {"go.mod": "module x", "cmd/bot/run.go": printing(1), "cmd/x/main.go": printing(2)}
    assert taken_in(tmp_path, files).entry == "cmd/bot/run.go"


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {
                "go.mod": "module a\ngo 1.18\nrequire gonum.org/v1/gonum v0.15.0",
                "main.go": printing("mat.X", "gonum.org/v1/gonum/mat"),
            },
            "The upload lacks the package gonum.org/v1/gonum/mat. Nothing is downloaded here",
        ),
        (
            {"main.go": printing("fast()"), "fast.go": 'package main\nimport "C"\nfunc fast() {}'},
            "cgo is off",
        ),
        (
            {"go.mod": "module a\ngo 1.99", "main.go": printing("future.X", "future")},
            "which lacks what later versions have added",
        ),
    ],
)
def test_what_cannot_be_built_is_named_with_the_way_out(box, tmp_path, files, said):
    assert said in refusal(box, tmp_path, files)


def test_a_panic_names_its_line(box, tmp_path):
    files = {"go.mod": "module a", "cmd/a/main.go": "package main\nfunc main() {\n panic(1)\n}"}
    assert "\n\tcmd/a/main.go:3" in outcome(box, tmp_path, files)[1]


def test_garbage_is_collected_before_it_reaches_the_limit(native, tmp_path):
    code = """
        package main
        import "bytes"
        var kept [110][]byte
        func main() {
            for i := 0; i < 500; i++ { kept[i%len(kept)] = bytes.Repeat([]byte{1}, 1<<20) }
            println("done")
        }
    """
    assert outcome(native, tmp_path, {"main.go": code}, memory_mb=210)[1] == "done"


def test_a_build_leaves_nothing_for_the_next_to_read(native, needs, tmp_path, monkeypatch):
    needs(native, "go")
    builds, real = [], native.build
    monkeypatch.setattr(native, "build", lambda *order: builds.append(order[0]) or real(*order))

    def shared_after_building(name):
        build(bots.write(tmp_path / name, "go", {"main.go": printing(f'"{name}"')}), native)
        files = (builds[-1].library / CACHE).rglob("*")
        return {file: file.stat().st_mtime_ns for file in files}

    assert shared_after_building("first") == shared_after_building("second") != {}
