"""A bot in each language, with a helper, a data file and a thread, on each back end."""

import json

import pytest

from arena.languages import build, building
from arena.source import Rejected
from sandbox import Cause, Ending, Limits
from tests.arena.languages import bots
from tests.matrix import in_matrix_but
from tests.sandbox.programs import line

# Each answers a turn with its id, and the move that is written in "data/move.txt".
PLAYERS = {
    "csharp": {
        "Program.cs": """
            using System.Text.Json.Nodes;
            var move = await Task.Run(Book.Move);
            while (Console.ReadLine() is string text)
                Console.WriteLine(
                    new JsonObject { ["id"] = (int)JsonNode.Parse(text)["id"], ["move"] = move }
                        .ToJsonString());
        """,
        "lib/Book.cs": """
            class Book { public static string Move() => File.ReadAllText("data/move.txt"); }
        """,
    },
    "python": {
        "mon bot é.py": """
            import json, sys, threading, numpy
            from helpers.book import move
            threading.Thread().start()
            for text in sys.stdin:
                print(json.dumps({"id": json.loads(text)["id"], "move": move()}), flush=True)
        """,
        "helpers/book.py": "def move(): return open('data/move.txt').read()",
    },
    "javascript": {
        "-bot.js": """
            const { Worker } = require("worker_threads");
            const move = require("./lib/book");
            process.memoryUsage();
            new Worker("1", { eval: true }).on("exit", () =>
              require("readline").createInterface({ input: process.stdin }).on("line", (text) =>
                console.log(JSON.stringify({ id: JSON.parse(text).id, move }))));
        """,
        "lib/book.js": "module.exports = require('fs').readFileSync('data/move.txt', 'utf8');",
    },
    "c": {
        "src/BOT.C": r"""
            #include <math.h>
            #include <pthread.h>
            #include <stdio.h>
            #include "included.c"
            void *load(void *move);
            int main(void) {
                char move[32] = "", text[256];
                pthread_t thread;
                pthread_create(&thread, NULL, load, move);
                pthread_join(thread, NULL);
                for (int id; fgets(text, sizeof text, stdin) && sscanf(text, TURN, &id); flush())
                    printf("{\"id\": %.0f, \"move\": \"%s\"}\n", cbrt(pow(id, 3)), move);
            }
        """,
        "src/included.c": r"""
            #include <stdio.h>
            #define TURN "{\"type\":\"turn\",\"id\":%d"
            void flush(void) { fflush(stdout); }
        """,
        "book.c": """
            #include <stdio.h>
            /* Called from int main(), on a thread. */
            void *load(void *move) { return fgets(move, 32, fopen("data/move.txt", "r")); }
        """,
        "tests.c": "int main(void) { return 1; }",
    },
    "cpp": {
        "bot.cpp": r"""
            #include <bit>
            #include <iostream>
            #include <thread>
            #include "book.hpp"
            static_assert(std::popcount(7u) == 3);
            int main() {
                std::string move, text;
                std::jthread([&] { move = load(); }).join();
                while (std::getline(std::cin, text))
                    std::cout << "{\"id\": " << std::stoi(text.substr(text.find("id") + 4))
                              << ", \"move\": \"" << move << "\"}" << std::endl;
            }
        """,
        "book.hpp": "#include <string>\nstd::string load();",
        "book.cc": """
            #include <cstdio>
            #include "book.hpp"
            std::string load() { char s[32]; return fgets(s, 32, fopen("data/move.txt", "r")); }
        """,
    },
    "java": {
        "src/mine/any name.java": r"""
            /* Not package wrong; nor class Wrong { void main() {} } */
            package mine;
            import java.io.*;
            import java.nio.file.*;
            class Turn { static String id(String text) { return text.split("[:,]")[3]; } }
            class Player {
                record Inner() {}
                public static void main(String[] args) throws Exception {
                    new Thread().start();
                    new java.security.SecureRandom().nextInt();
                    Files.writeString(Files.createTempFile("notes", ""), "é");
                    var input = new BufferedReader(new InputStreamReader(System.in));
                    for (String text; (text = input.readLine()) != null; )
                        System.out.printf("{\"id\": %s, \"move\": \"%s\"}%n",
                            Turn.id(text), Book.move());
                }
            }
        """,
        "src/mine/Book.java": """
            package mine;
            import java.nio.file.*;
            public class Book {
                static String move() throws Exception {
                    return Files.readString(Path.of("data/move.txt"));
                }
            }
        """,
    },
    "rust": {
        "-mon bot é.rs": r"""
            mod book;
            fn main() {
                let chosen = std::thread::spawn(book::load).join().unwrap();
                for text in std::io::stdin().lines().map(Result::unwrap) {
                    let id = text.split([':', ',']).nth(3).unwrap();
                    println!("{{\"id\": {id}, \"move\": \"{chosen}\"}}");
                }
            }
        """,
        "book.rs": 'pub fn load() -> String { std::fs::read_to_string("data/move.txt").unwrap() }',
    },
    "go": {
        "mon bot é.go": """
            package main
            import ("encoding/json"; "os"; "runtime")
            func main() {
                loaded := make(chan string)
                go func() { runtime.LockOSThread(); runtime.GC(); loaded <- load() }()
                move, input := <-loaded, json.NewDecoder(os.Stdin)
                for turn := (struct{ ID int }{}); input.Decode(&turn) == nil; {
                    json.NewEncoder(os.Stdout).Encode(map[string]any{"id": turn.ID, "move": move})
                }
            }
        """,
        "book.go": """
            package main
            import "os"
            func load() string { text, _ := os.ReadFile("data/move.txt"); return string(text) }
        """,
    },
    "typescript": {
        "-mon bot é.ts": """
            import { createInterface } from "readline";
            import { move } from "./lib/book";
            createInterface({ input: process.stdin }).on("line", (text: string) =>
              console.log(JSON.stringify({ id: JSON.parse(text).id, move })));
        """,
        "lib/book.ts": """
            import { readFile } from "fs/promises";
            export const move: string = await readFile("data/move.txt", "utf8");
        """,
    },
}

MISTAKES = {
    "csharp": ("Bot.cs", "var x = 1;\nx = snow;", "Bot.cs(2,5): error CS0103"),
    "rust": ("bot.rs", "fn main() {\n  snow;\n}", " --> bot.rs:2:3"),
    "go": ("bot.go", "package main\nfunc main() { snow() }", "bot.go:2:15: undefined: snow"),
    "typescript": ("bot.ts", "let x: number = 1;\nlet = = 2;", "    bot.ts:2:6:"),
    "python": ("bot.py", "x = 1\nif x = 2: pass", "bot.py, line 2: SyntaxError"),
    "javascript": ("bot.js", "let x = 1;\nlet = = 2;", "bot.js:2\nlet = = 2;"),
    "c": ("bot.c", "int main(void) {\n  return snow;\n}", "bot.c:2:10: error:"),
    "cpp": ("bot.cpp", "int main() {\n  return snow;\n}", "bot.cpp:2:10: error:"),
    "java": (
        "Bot.java",
        "class Bot {\n  int x = snow;\n}",
        "Bot.java:2: error: cannot find symbol",
    ),
}

HOARDERS = {
    "csharp": (
        "Bot.cs",
        "var h = Enumerable.Range(0, 99).Select(_ => new long[1 << 20]).ToList();",
    ),
    "rust": ("bot.rs", 'fn main() { println!("{:p}", vec![1u8; 1 << 40].as_ptr()); }'),
    "go": (
        "bot.go",
        "package main\nvar h []byte\nfunc main() { h = make([]byte, 1<<40) }",
    ),
    "typescript": (
        "bot.ts",
        "const h: number[][] = []; for (let i = 0; i < 99; i++) h.push(Array(1e6).fill(i))",
    ),
    "python": ("bot.py", "import numpy; numpy.ones(10**11)"),
    "javascript": (
        "bot.js",
        "const h = []; for (let i = 0; i < 99; i++) h.push(Array(1e6).fill(i))",
    ),
    "c": (
        "bot.c",
        "#include <stdlib.h>\nint main(void) { *(volatile int *)malloc(1L << 40) = 1; }",
    ),
    "cpp": (
        "bot.cpp",
        "char *volatile p; int main() { for (int i = 99; i--;) p = new char[1 << 26]; }",
    ),
    "java": (
        "Bot.java",
        "class Bot { public static void main(String[] a) { var h = new long[99][1 << 20]; } }",
    ),
}


@pytest.mark.parametrize("language", PLAYERS)
@pytest.mark.parametrize(
    "any_box", in_matrix_but(["none", "native", "docker"], "native"), indirect=True
)
def test_a_bot_answers_turns(any_box, needs, tmp_path, language):
    needs(any_box, language)
    files = PLAYERS[language] | {"data/move.txt": "play 5 é"}
    process = bots.start(any_box, tmp_path, language, files)
    try:
        for id in (1, 2, 3):
            process.send(b'{"type":"turn","id":%d,"legal":["pass"]}\n' % id)
            assert json.loads(line(process)) == {"id": id, "move": "play 5 é"}
    finally:
        assert process.stop() == Ending(Cause.STOPPED)


@pytest.mark.parametrize("language", MISTAKES)
def test_a_mistake_is_told_in_the_tools_words_with_file_and_line(box, needs, tmp_path, language):
    needs(box, language)
    name, code, expected = MISTAKES[language]
    with pytest.raises(Rejected) as raised:
        build(bots.write(tmp_path, language, {name: code}), box)
    assert f"\n{expected}" in f"\n{raised.value}"
    assert str(tmp_path) not in str(raised.value)


@pytest.mark.parametrize("language", HOARDERS)
def test_running_out_of_memory_is_called_that(native, needs, tmp_path, language):
    needs(native, language)
    result = bots.run(native, tmp_path, language, dict([HOARDERS[language]]), memory_mb=192)
    assert result.ending == Ending(Cause.MEMORY), result.output


def test_a_compiler_cannot_quote_a_file_outside_the_bots_folder(box, none, needs, tmp_path):
    needs(none, "c")
    (tmp_path / "secret").write_text("the key is swordfish")
    source = bots.write(tmp_path / "bot", "c", {"bot.c": f'#include "{tmp_path}/secret"'})
    with pytest.raises(Rejected, match="swordfish"):
        build(source, none)
    with pytest.raises(Rejected, match=r"Permission denied|No such file") as raised:
        build(source, box)
    assert "swordfish" not in str(raised.value)


def test_a_build_that_breaks_a_limit_says_which(box, needs, tmp_path, monkeypatch):
    needs(box, "c")
    monkeypatch.setattr(building, "BUILD_LIMITS", Limits(scratch_mb=8))
    source = bots.write(tmp_path, "c", {"bot.c": "char table[20 << 20] = {1}; int main(void) {}"})
    with pytest.raises(Rejected, match="The build wrote more than its 8 MiB"):
        build(source, box)


def test_a_compilers_flood_is_cut_and_fit_for_a_page(native, needs, tmp_path):
    needs(native, "c")
    source = bots.write(tmp_path, "c", {"bot.c": '#pragma GCC error "\\033[2J"\n' * 2000})
    with pytest.raises(Rejected, match=r"^bot\.c:1:") as raised:
        build(source, native)
    assert len(str(raised.value)) < 6100
    assert "\033" not in str(raised.value)


def test_more_names_than_a_command_can_hold_are_the_bots_mistake(none, tmp_path):
    files = {"bot.c": ""} | {f"{'d' * 200}/{'e' * 200}/{n:200}.c": "" for n in range(1000)}
    with pytest.raises(Rejected, match="too many source files"):
        build(bots.write(tmp_path, "c", files), none)
