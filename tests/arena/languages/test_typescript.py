"""npm's projects in TypeScript, as their authors keep them."""

import json

import pytest

from tests.arena.languages.whole_projects import outcome, refusal, taken_in


def test_an_es_module_with_paths_json_and_a_package(box, tmp_path):
    files = {
        "package.json": json.dumps({"type": "module", "scripts": {"start": "tsx src/play.ts"}}),
        "tsconfig.json": """
            { // as `tsc --init` writes it, with comments
              "extends": "@tsconfig/node20/tsconfig.json",
              "compilerOptions": { "baseUrl": ".", "paths": { "@/*": ["src/*"] }, },
            }
        """,
        "eslint.config.js": "export default [];",
        "vitest.config.ts": 'import "vitest";',
        "src/index.ts": "export {};",
        "src/play.ts": """
            #!/usr/bin/env tsx
            import { pathToFileURL } from "node:url";
            import type { Absent } from "only-types";
            import dice from "dice";
            import { book } from "@/book/load.js";
            import weights from "../weights.json";
            import { createRequire } from "node:module";
            const require = createRequire(import.meta.url);
            enum Suit { Ice = 3 }
            if (import.meta.url === pathToFileURL(process.argv[1]).href)
              console.log(await book(), weights.depth, Suit.Ice, require("./n.json"), dice);
        """,
        "src/book/load.ts": """
            import { readFile } from "node:fs/promises";
            export const book = () => readFile(new URL("book.txt", import.meta.url), "utf8");
        """,
        "src/n.json": '"n"',
        "src/book/book.txt": "e4",
        "src/play.test.ts": 'import "vitest";',
        "src/globals.d.ts": "declare const x: number;",
        "weights.json": '{"depth": 9}',
        "node_modules/dice/package.json": '{"main": "index.js"}',
        "node_modules/dice/index.js": 'module.exports = require("path").basename(__dirname);',
    }
    assert outcome(box, tmp_path, files) == ("src/play.ts", "e4 9 3 n dice")


def test_a_commonjs_project_knows_its_main_module_and_its_folders(native, tmp_path):
    files = {
        "package.json": json.dumps({"main": "dist/cli/run.js"}),
        "src/cli/run.ts": """
            import fs = require("fs");
            import { book } from "../book";
            const old = require("../old");
            if (require.main === module) console.log(fs.readFileSync(book, "utf8"), old);
        """,
        "src/book.ts": """
            import * as path from "path";
            export const book: string = path.join(__dirname, "..", "book.txt");
            if (require.main === module) console.log("a demonstration");
        """,
        "src/old.js": 'module.exports = require.main === module ? "main" : "__dirname";',
        "book.txt": "e4",
    }
    assert outcome(native, tmp_path, files) == ("src/cli/run.ts", "e4 __dirname")


def test_declarations_are_no_entry_point(tmp_path):
    files = {"index.d.ts": "declare const x: 1;", "src/player.ts": "let x: 1;"}
    assert taken_in(tmp_path, files).entry == "src/player.ts"


def test_a_traceback_names_the_typescript_line(native, tmp_path):
    files = {
        "package.json": "{}",
        "src/index.ts": 'import { think } from "./think";\nthink();',
        "src/think.ts": "type A = 1;\n\nexport function think(): A {\n  throw new Error('no');\n}",
    }
    _, said = outcome(native, tmp_path, files)
    assert "src/think.ts:4:9" in said
    assert "src/index.ts:2:1" in said


@pytest.mark.parametrize(
    ("imported", "start"),
    [
        ("@std/random/seeded", "The upload lacks the package @std/random. Nothing is installed"),
        ("./absent", '✘ [ERROR] Could not resolve "./absent"'),
    ],
)
def test_a_missing_import_is_named(native, tmp_path, imported, start):
    said = refusal(native, tmp_path, {"bot.ts": f'import x from "{imported}"; x();'})
    assert said.startswith(start)
    assert "bot.ts:1:14" in said
    assert "external" not in said
