"""Finding the line that a compiler or a runtime blames."""

from typing import get_args

import pytest

from snowpit.starters import Language
from snowpit.workbench.marks import find_marks
from tests.matrix import in_matrix_but
from tests.platform.workbench.bench import Tab

SAID = {
    "gcc": (
        "In file included from bot.cpp:9:\njson.hpp:4:1: warning: odd\n"
        "bot.cpp: In function 'int main()':\nbot.cpp:12:5: error: 'x' was not declared\n"
        "   12 |     x;\njson.hpp:7:2: note: declared here",
        [("bot.cpp", 12, "error: 'x' was not declared")],
    ),
    "node": (
        "bot.js:3\n  turn.x.y;\n         ^\n\nTypeError: no y\n    at choose (bot.js:3:10)\n"
        "    at Interface.<anonymous> (file://bot.js:20:5)\n    at emit (node:events:517:28)",
        [("bot.js", 3, "TypeError: no y"), ("bot.js", 20, "TypeError: no y")],
    ),
    "java": (
        'Exception in thread "main" java.lang.Error: no\n\tat pit.Bot.choose(Bot.java:8)',
        [("src/pit/Bot.java", 8, 'Exception in thread "main" java.lang.Error: no')],
    ),
    "rustc": (
        "warning: unused variable\n --> main.rs:2:9\n  |\nerror[E0425]: cannot find `x`\n"
        " --> main.rs:5:3\n  |",
        [("main.rs", 5, "error[E0425]: cannot find `x`")],
    ),
    "rust": (
        "thread 'main' panicked at main.rs:4:5:\nindex out of bounds",
        [("main.rs", 4, "index out of bounds")],
    ),
    "go": (
        "panic: runtime error: nil map\n\ngoroutine 1 [running]:\nmain.choose()\n"
        "\t./bot.go:14 +0x1d",
        [("bot.go", 14, "panic: runtime error: nil map")],
    ),
    "esbuild": (
        '✘ [ERROR] Expected ";"\n\n    bot.ts:3:8:\n      3 │ let a b',
        [("bot.ts", 3, '✘ [ERROR] Expected ";"')],
    ),
    "csc": ("Bot.cs(7,20): error CS1002: ; expected", [("Bot.cs", 7, "error CS1002: ; expected")]),
    "dotnet": (
        "Unhandled exception. System.Exception: no\n   at Bot.Main() in /build/Bot.cs:line 9",
        [("Bot.cs", 9, "Unhandled exception. System.Exception: no")],
    ),
    "a folder with a space in its name": (
        'Traceback (most recent call last):\n  File "bot.py", line 9, in choose\n'
        '  File "my brain/bot.py", line 5, in think\nValueError: no',
        [("my brain/bot.py", 5, "ValueError: no"), ("bot.py", 9, "ValueError: no")],
    ),
    "a library's file of the same name": ('  File "arena/bot.py", line 62, in run', []),
}
FILES = ["bot.py", "bot.cpp", "json.hpp", "bot.js", "src/pit/Bot.java", "main.rs", "bot.go"]
FILES += ["bot.ts", "Bot.cs", "my brain/bot.py"]


@pytest.mark.parametrize("tool", SAID)
def test_each_tools_way_of_naming_a_line(tool):
    text, marks = SAID[tool]
    assert [(each.file, each.line, each.message) for each in find_marks(text, FILES)] == marks


# A statement that builds, and then fails with these words.
CRASHES = {
    "python": ("turn.legal[999]", "IndexError"),
    "javascript": ("turn.x.y;", "TypeError"),
    "typescript": ("(turn as any).x.y;", "TypeError"),
    "c": ("assert(!turn);", "Assertion"),
    "cpp": ("assert(game.actor == OVER);", "Assertion"),
    "java": ('Integer.parseInt("x");', "NumberFormatException"),
    "rust": ('turn["legal"].items()[999].text();', "index out of bounds"),
    "go": ("_ = turn.Legal[999]", "index out of range"),
    "csharp": ('int.Parse("x");', "FormatException"),
}


@pytest.mark.slow
@pytest.mark.parametrize("language", in_matrix_but(get_args(Language), "python", "c"))
def test_a_real_compile_error_and_a_real_crash_mark_their_line(
    language, worker, equipment, ada, ladder
):
    if language not in equipment.languages:
        pytest.skip(f"{language} is not installed")
    tab = Tab.on_new_draft(ada, ladder, language=language)
    files = tab.saved()
    opened, text = next(iter(files.items()))
    if language in ("c", "cpp"):
        text = "#include <assert.h>\n" + text
    lines = text.splitlines()
    [at] = [at for at, line in enumerate(lines) if "A first idea" in line]

    def run_with(statement):
        edited = "\n".join([*lines[:at], f"    {statement}", *lines[at:], ""])
        return tab.run(worker, files | {opened: edited})

    report = run_with("int x = = 1;")
    assert report["marks"], report["reason"]
    assert (report["marks"][0]["file"], report["marks"][0]["line"]) == (opened, at + 1)
    assert report["marks"][0]["message"]

    statement, words = CRASHES[language]
    game = tab.game(run_with(statement))
    assert game["marks"], game["record"]["log"]
    assert (game["marks"][0]["file"], game["marks"][0]["line"]) == (opened, at + 1)
    assert words in game["marks"][0]["message"]
