"""The layouts that docs/languages.md draws are built as drawn, with a bot in each."""

import re

import pytest

from arena.languages import languages
from tests.arena.projects import players
from tests.arena.projects.playing import assert_plays, taken
from tests.ordinary_user import CHECKOUT

pytestmark = pytest.mark.slow

C_BOT = players.c('#include "plan.h"', "plan();")
C_PLAN = '#include "plan.h"\nint plan(void) { return 1; }'
JAVA_FIRST = 'new Plan(); tiny.Json.hi(); Play.class.getResource("/book.txt").getPath();'
ANSWER = r'"{\"id\": 7, \"move\": \"pass\"}"'
CONTENTS = {
    "__init__.py": "",
    "play.py": players.python("from .plan import X\nfrom frosty.plan import X", end=""),
    "plan.py": "X = 1",
    "test_plan.py": "import pytest",
    "play.js": players.module('import "./plan.js";'),
    "plan.js": "export default 1;",
    "plan.test.js": 'import "vitest";',
    "eslint.config.js": "export default [];",
    "plan.h": "int plan(void);",
    "play.c": C_BOT,
    "plan.c": C_PLAN,
    "test_plan.c": "#include <unity.h>",
    "play.cpp": C_BOT,
    "plan.cpp": C_PLAN,
    "plan_test.cpp": "#include <gtest/gtest.h>",
    "json.jar": players.TINY_JAR,
    "Play.java": players.java("club.Play", first=JAVA_FIRST),
    "Plan.java": "package club;\nclass Plan {}",
    "PlanTest.java": "import org.junit.Test;",
    "book.txt": "1",
    "main.rs": 'fn main() { println!("{}", frosty::plan::ANSWER); }',
    "lib.rs": "pub mod plan;",
    "plan.rs": f"pub const ANSWER: &str = {ANSWER};",
    "train.rs": "fn main() { burn::train() }",
    "main.go": (
        'package main\nimport ("fmt"; "example.com/frosty/internal/plan")\n'
        "func main() { fmt.Println(plan.Answer) }"
    ),
    "plan.go": f"package plan\nconst Answer = {ANSWER}",
    "plan_test.go": 'package plan\nimport "example.com/assert"',
    "Program.cs": "System.Console.WriteLine(Plan.Answer);",
    "Plan.cs": f"class Plan {{ public const string Answer = {ANSWER}; }}",
    "PlanTests.cs": "using Xunit;",
    "play.ts": players.module('import "@/plan";'),
    "plan.ts": "export default 1 as number;",
    "plan.test.ts": 'import "vitest";',
}


@pytest.mark.parametrize("title", [each.title for each in languages().values()])
def test_the_layout_plays(native, tmp_path, title):
    page = (CHECKOUT / "docs/languages.md").read_text(encoding="utf-8")
    section = page.split(f"\n## {title}\n")[1].split("\n## ")[0]
    tree = re.search(r"```tree\n(.*?)```", section, re.DOTALL)[1]
    notes = dict(re.findall(r"(?m)^(\S+) *(.*)", tree))
    # Beside a manifest stands its text.
    files = {
        name: CONTENTS.get(name.rpartition("/")[2], note.replace("] ", "]\n"))
        for name, note in notes.items()
    }
    source = taken(files, tmp_path)
    assert notes[source.entry] == "the entry point"
    assert_plays(source, native)
