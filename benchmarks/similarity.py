"""How long a class's report on similarity takes, from the first request to the answer.

    python -m benchmarks.similarity [--students 300] [--kb 12]

Each student has the Python or C++ starter, and so many KB of their own, from Python's standard
library or from the C++ headers on this machine. One in thirty hands in a disguised copy instead.
"""

import argparse
import io
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.sites import site_in_process
from tests.disguises import disguised
from tests.uploads import zipped


def pieces(files: Iterator[Path], size: int) -> Iterator[str]:
    for file in sorted(files):
        if len(text := file.read_text(errors="replace")) > size:
            yield text[:size].rpartition("\n\n")[0] or text[:size]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--kb", type=int, default=12)
    options = parser.parse_args()
    library = Path(sysconfig.get_path("stdlib"))
    left_out = {"site-packages", "encodings", "pydoc_data"}  # others' code, tables and prose
    ours = (file for file in library.rglob("*.py") if not left_out & {*file.parts})
    own = {
        "python": pieces(ours, options.kb * 1000),
        "cpp": pieces(Path("/usr/include/c++").rglob("*.h"), options.kb * 1000),
    }
    with site_in_process():
        from django.core.files import File

        from snowpit.accounts.services import create_user
        from snowpit.bots.uploads import submit
        from snowpit.ladders.models import Ladder
        from snowpit.similarity.reports import asked_for
        from snowpit.similarity.runner import ReportRunner
        from snowpit.starters import starter

        ladder, ids, planted, text = Ladder.objects.get(slug="avalanche"), [], set(), ""
        for number in range(options.students):
            language, name = ("cpp", "own.hpp") if number % 5 == 2 else ("python", "own.py")
            is_a_copy = number % 30 == 1
            text = disguised(name, text) if is_a_copy else next(own[language])
            entry = f'entry = "bot.{"cpp" if language == "cpp" else "py"}"'
            files = starter(ladder.game_rules, language) | {name: text, "bot.toml": entry}
            owner = create_user(f"student{number}", None).owner
            ids.append(submit(owner, ladder, "bot", File(io.BytesIO(zipped(files)), "bot.zip")).pk)
            if is_a_copy:
                planted.add(tuple(ids[-2:]))
        began, runner = time.monotonic(), ReportRunner()
        while (report := asked_for(ladder)).is_wanted:
            time.sleep(runner.advance())
        ranking = report.ranking
        found = planted & {pair.ids for pair in ranking.pairs if pair.similarity > 0.9}
        print(f"{ranking.compared} programs in {time.monotonic() - began:.0f} s")
        print(f"{len(found)} of {len(planted)} planted copies are above 90%")


if __name__ == "__main__":
    main()
