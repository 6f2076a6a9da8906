"""What the worst text within each limit costs to read: python -m benchmarks.worst_texts

Times are of CPU. Patterns that are not here are anchored, or are one class of characters.
"""

import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath

from arena.hand_ins.sites import SITES
from arena.intake import bot_toml, entry_point, single_file, source_code
from arena.intake.manifest import Member
from arena.languages import sources
from arena.languages.families import family
from arena.referee import log, output, program
from arena.source import Rejected
from benchmarks.sites import site_in_process
from snowpit.errors import Refused
from tests import workbooks
from tests.uploads import write_folder

MB = 1 << 20


def report(name: str, work: Callable[[], object]) -> None:
    began, verdict = time.process_time(), "read"
    try:
        work()
    except (Refused, Rejected):
        verdict = "refused"
    print(f"{time.process_time() - began:7.3f} s  {verdict:8}{name}")


def rosters() -> None:
    from snowpit.classes.roster import read_roster

    full = (workbooks.row(f"s{n}", more="<c><v>1.5</v></c>" * 99) for n in range(1999))
    marks = "a" + "\u0301" * 249 + "\u0323" * 249
    others = {
        "2,000 students by 100 columns": lambda: workbooks.handmade("".join(full)),
        "a CSV of brackets": lambda: b"Name\n" + (b"(" * 500 + b"\n") * 4000,
        "a CSV of tiny cells": lambda: (b"Name," * 100 + b"\n") + (b"a," * 100 + b"\n") * 9999,
        "accents out of order": lambda: workbooks.handmade(
            workbooks.row("Ada", more=workbooks.SHARED * 99) * 200, shared=marks
        ),
    }
    for name, make in (workbooks.REFUSED | workbooks.ADA_ALONE | others).items():
        report(f"roster: {name}", partial(read_roster, make()))


def projects(folder: Path) -> None:
    """Each is 20 files of 1 MB, twice what is studied, and ten manifests of the greatest length."""
    cases = {
        ("java", "pom.xml"): ["{}", "class a ", "a.", '""', "mainClass ", "<!--", "'a"],
        ("cpp", "Makefile"): ['#include "a"\n', "#if\n", "int ", "a", "read "],
        ("js", "package.json"): ["{}", "require(", "from'a'", "function ", "["],
        ("py", "pyproject.toml"): ["a\n", "import a", '""', "a.", "a=1\n", "from("],
        ("cs", "a.csproj"): ["{} Main", "using a;", "[", '@"', "class a Main", "<a>"],
    }
    for number, ((suffix, manifest), pieces) in enumerate(cases.items()):
        for count, piece in enumerate(pieces):
            home, text = folder / f"{number}-{count}", piece * (MB // len(piece) - 99)
            files = {f"{n}/{manifest}": text for n in range(10)}
            files |= {f"tests/{n}.{suffix}": f"// main export\n{text}" for n in range(20)}
            files |= {f"{name}.{suffix}": "int main() {}" for name in "ab"}
            write_folder(home, files)
            search = partial(entry_point.find_source, home, sorted(map(PurePosixPath, files)))
            report(f"a project in .{suffix}: {piece!r}", search)
            shutil.rmtree(home)


def claimed(name: str) -> None:
    for site in SITES.values():
        list(site([Member(name, "file", 0, False, BytesIO)]))


def patterns(folder: Path) -> None:
    from snowpit.classes.spreadsheets.writing import as_csv
    from snowpit.client.matches import is_address
    from snowpit.pages.markdown import read_markdown
    from snowpit.viewer import standalone

    settings = folder / "bot.toml"
    settings.write_text("a." * 8000 + "a=1")
    report("bot.toml: one deep key", partial(bot_toml.read_settings, settings))
    scratch = "a" * 200 + "snowpit-scratch-"
    cases: list[tuple[str, Callable[[str], object], int, list[str]]] = [
        ("a cell of a download", lambda t: as_csv([[t]]), MB, ["\n", '\t"']),
        (
            "a hand-in's name",
            claimed,
            600,
            ["a_11_11_", "_1", "1-1 - 2020 ", "1-1 - a - 2020", "_"],
        ),
        (
            "a file's language",
            lambda t: single_file._recognise(f"import {t}!", PurePosixPath("bot")),
            60_000,
            ["a", "\n# ", "\nfrom " + "a" * 200],
        ),
        (
            "a declared encoding",
            lambda t: source_code._DECLARED_ENCODING.match(t.encode()),
            8 * MB,
            [" ", "#coding:"],
        ),
        ("main", family._MAIN.search, 8 * MB, ["int ", "int main "]),
        ("comments and strings", sources.bare_code, MB, ["/*", '"\\', "'"]),
        ("includes", sources._C_INCLUDE.findall, MB, ['#include"', "# "]),
        ("a package", sources.JAVA_PACKAGE.search, MB, ["package ", "package a."]),
        ("an outline", sources._JAVA_OUTLINE.findall, MB, ["class ", "void "]),
        ("answers", lambda t: output._LIKE_AN_ANSWER.findall(t.encode()), MB, ["{} ", "{", " "]),
        ("a log", log.printable, 16_384, ["\x1b[", "\x1b[1;"]),
        ("a log's folders", partial(program._SCRATCH.sub, ""), 16_384, ["a", scratch]),
        ("an address", lambda t: is_address(t + "\n."), 131_072, ["/matches/1?"]),
        ("a game's styles", lambda t: standalone._CSS_URL.findall(f"url({t}"), MB, [" ", "a "]),
        ("its scripts", lambda t: standalone._RELATIVE_IMPORT.findall(f"from{t}"), MB, [" "]),
        ("its rules", lambda t: read_markdown(t, lambda _: None), 30_000, ["[", "*a ", "> ", "`a"]),
    ]
    for name, read, size, pieces in cases:
        for piece in pieces:
            text = piece * (size // len(piece))
            report(f"{name}: {size:,} characters of {piece[-12:]!r}", partial(read, text))


if __name__ == "__main__":
    with site_in_process(), tempfile.TemporaryDirectory() as folder:
        rosters()
        patterns(Path(folder))
        projects(Path(folder))
