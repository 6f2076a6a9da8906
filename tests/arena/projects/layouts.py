"""Random projects, to compare with a release: python -m tests.arena.projects.layouts SEEDS

With a release's `arena` first on the path, it prints what that release made of each project that
played. `released.json` is that, for 1eecca5 and 600 seeds. Programs, helpers and manifests are
strewn where they are least expected.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path, PurePosixPath
from random import Random

from arena import languages
from arena.intake import digest, take_in
from arena.source import Rejected
from sandbox import Limits, open_sandbox
from tests.uploads import write_folder

FOLDERS = (
    *("", "", "", "src", "src", "test", "tests", "build", "dist", "out", "old", "examples"),
    *("src/frosty", "src/test", "target", "bin", "docs", "cmake-build-debug"),
)
STEMS = ("bot", "main", "index", "player", "test", "test_bot", "setup", "cli", "BotTest", "app")
SETTINGS = (
    *('name = "Frosty"', "include = 5", 'exclude = ["test", "helper.c"]', 'classpath = "x"'),
    *('[build]\nleave_out = ["*"]', 'leave-out = ["*"]'),
)
OTHERS = {
    "main.rs": "fn main() {}",
    "bot.ts": "process.stdin.resume();",
    "main.go": "package main\nfunc main() {}",
    "Program.cs": "class P { static void Main() {} }",
    "tools/plot.py": "print(1)",
    "eslint.config.js": "module.exports = [];",
    "lib/broken.jar": "PK",
    "notes.ipynb": "{}",
}


def python(random, file, helper):
    path = f"import sys; sys.path.append({str(helper.parent)!r})\n"
    dotted = ".".join(helper.with_suffix("").parts)
    use = random.choice(
        [
            f"{path}import helper",
            f"import importlib; helper = importlib.import_module({dotted!r})",
            f"{path}try:\n    from . import helper\nexcept ImportError:\n    import helper",
            f"{path}import helper\ndef unused():\n    from .gone import x\n    import torch",
        ]
    )
    read = random.choice(["input()", "next(open(0))", "__import__('sys').stdin.readline()"])
    play = f"{use}\ndef main():\n    print({str(file)!r}, helper.NAME, {read}.strip())\n"
    return [
        play + "main()",
        play + "if __name__ == '__main__':\n    main()",
        play + "result = main()",
        f"{use}\nhelper.play({str(file)!r})",
        play,
        "import unittest\nunittest.main",
    ], f"NAME = {str(helper)!r}\ndef play(name):\n    print(name, NAME, input())"


def javascript(random, file, helper):
    use = f'const helper = require("./{"../" * len(file.parent.parts)}{helper}");\n'
    read = 'require("fs").readFileSync(0, "utf8").trim()'
    play = f'{use}function main() {{ console.log("{file}", helper.name, {read}); }}\n'
    return [
        play + "main();",
        play + "module.exports = main;\nif (require.main === module) { main(); }",
        play + "exports.done = (() => { main(); })();",
        f'{use}helper.play("{file}");',
        play + "module.exports = main;",
        'describe("it", () => {});',
    ], f'exports.name = "{helper}";\nexports.play = (name) => console.log(name, {read});'


def c(random, file, helper):
    top = "#include <stdio.h>\nconst char *name(void); void play(const char *);\n"
    read = 'char word[9]; scanf("%8s", word);'
    return [
        f'{top}int main(void) {{ {read} printf("{file} %s %s\\n", name(), word); }}',
        f'{top}int main(void) {{ play("{file}"); }}',
        "int main(void) { return 0; }",
        f'{top}__attribute__((constructor)) static void enrol(void) {{ printf("{file} "); }}',
        "#include <gtest/gtest.h>\nint main() {}",
    ], (
        f'{top}const char *name(void) {{ return "{helper}"; }}\n'
        f'void play(const char *who) {{ {read} printf("%s %s\\n", who, word); }}'
    )


def java(random, file, helper):
    top = f"class {file.stem} {{ public static void main(String[] a) throws Exception {{"
    read = "new java.util.Scanner(System.in).next()"
    return [
        f'{top} System.out.println("{file} " + helper.NAME + " " + {read}); }} }}',
        f'{top} helper.play("{file}"); }} }}',
        f'{top} Class.forName("hel" + "per"); System.out.println("{file} " + {read}); }} }}',
        f"{top} }} }}",
    ], (
        f'class helper {{ static String NAME = "{helper}"; '
        f'static void play(String who) {{ System.out.println(who + " " + {read}); }} }}'
    )


def manifest(suffix, file):
    module = ".".join(file.with_suffix("").parts)
    return {
        ".py": {"pyproject.toml": f'[project.scripts]\nbot = "{module}:main"'},
        ".js": {"package.json": json.dumps({"main": str(file), "dependencies": {"gone": "1"}})},
        ".java": {"pom.xml": f"<mainClass>{file.stem}</mainClass>"},
    }.get(suffix, {"CMakeLists.txt": f"find_package(Gone)\nadd_executable(bot {file})"})


def project(seed):
    random = Random(seed)
    kinds = {".py": python, ".js": javascript, ".c": c, ".cpp": c, ".java": java}
    (suffix,) = random.choices(list(kinds), [4, 3, 2, 1, 1])
    helper = PurePosixPath(random.choice(FOLDERS), f"helper{suffix}")
    files = {"README.md": ""}
    for stem in random.sample(STEMS, random.randint(1, 3)):
        file = PurePosixPath(random.choice(FOLDERS), stem + suffix)
        programs, files[str(helper)] = kinds[suffix](random, file, helper)
        files[str(file)] = random.choice(programs)
    if random.random() < 0.6:
        files |= manifest(suffix, file)
    if random.random() < 0.3:
        files["bot.toml"] = random.choice(["", f'entry = "{file}"\n']) + random.choice(SETTINGS)
    return files | dict(random.sample(list(OTHERS.items()), random.randint(0, 2)))


def taken(seed, folder):
    return take_in(write_folder(folder / "upload", project(seed)), folder / "bot")


def answer(source):
    """What it prints for the word "snow", which tells of the files that it is made from."""
    sandbox = open_sandbox("none")
    languages.build(source, sandbox)
    program = languages.program(source, sandbox, Limits())
    return subprocess.run(
        program.command,
        cwd=program.folder,
        env=dict(program.environment),
        input="snow\n",
        capture_output=True,
        text=True,
        timeout=60,
    ).stdout.strip()


def outcome(seed):
    with tempfile.TemporaryDirectory() as folder:
        try:
            source = taken(seed, Path(folder))
            facts = [source.language, source.entry, digest(source)[:8], answer(source)]
        except Rejected:
            return None
    return facts if facts[-1].endswith("snow") else None


if __name__ == "__main__":
    played = ((seed, outcome(seed)) for seed in range(int(sys.argv[1])))
    lines = (f'"{seed}": {json.dumps(facts)}' for seed, facts in played if facts)
    print("{\n" + ",\n".join(lines) + "\n}")
