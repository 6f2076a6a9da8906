"""A rejection points to the file that its author more likely meant."""

import pytest

from arena.languages import with_advice
from tests.arena.projects import players
from tests.arena.projects.playing import taken

GREETING = "if __name__ == '__main__':\n    print('Hi')"
# The file that intake takes comes first, and the one that was meant comes second.
MISTAKEN = {
    "an IDE's first file": {"main.py": GREETING, "my player.py": players.python()},
    "a trainer that reads its input": {
        "train.py": players.python("import torch"),
        "main.go": "package main\nfunc main() {}",
    },
    "what tsc wrote beside its source": {
        "src/play.js": players.node(),
        "src/play.ts": players.module(),
        "tsconfig.json": "{}",
    },
}
NO_DOUBT = {
    "a second program": {"bot.py": players.python(), "replay.py": players.python()},
    "a helper in another language": {"bot.py": players.python(), "plot.js": "plot();"},
    "an example": {"bot.py": players.python(), "examples/bot.js": players.node()},
    "a choice made": {**MISTAKEN["an IDE's first file"], "bot.toml": 'entry = "main.py"'},
}


@pytest.mark.parametrize("files", MISTAKEN.values(), ids=list(MISTAKEN))
def test_the_line_that_it_offers_chooses_the_other_file(tmp_path, files):
    chosen, meant, *_ = files
    source = taken(files, tmp_path)
    assert source.entry == chosen
    line = with_advice("It failed.", source).partition("with the line ")[2].removesuffix(".")
    (again := tmp_path / "again").mkdir()
    assert taken(files | {"bot.toml": line}, again).entry == meant


@pytest.mark.parametrize("files", NO_DOUBT.values(), ids=list(NO_DOUBT))
def test_nothing_is_offered_without_a_reason(tmp_path, files):
    assert with_advice("It failed.", taken(files, tmp_path)) == "It failed."
