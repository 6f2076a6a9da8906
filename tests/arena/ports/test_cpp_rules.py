"""Our C++ rules agree with the referee's, under the sanitizers."""

import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from arena import parts
from arena.games import find_game, game_ids
from arena.ports.checking import check_port
from arena.ports.process import RunningPort
from sandbox import Program, open_sandbox
from snowpit.starters import starter
from tests import services
from tests.matrix import in_matrix_but

HERE = Path(__file__).parent
WITH_RULES = [game for game in game_ids() if parts.path(find_game(game), parts.CPP_RULES)]
STRICTLY = [
    *("-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-D_GLIBCXX_ASSERTIONS"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
]


def test_each_of_our_five_games_has_them():
    assert sorted(WITH_RULES) == sorted(file.stem for file in (HERE / "hidden").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("game", in_matrix_but(WITH_RULES, "melding-snow", "avalanche"))
def test_moves_guesses_and_deals_are_the_referees(game, tmp_path):
    rules = find_game(game)
    for name, text in starter(rules, "cpp").items():
        (tmp_path / name).write_text(text)
    shutil.copy(HERE / "hidden" / f"{game}.hpp", tmp_path / "hidden.hpp")
    compiler = services.program("g++", "g++")
    subprocess.run([compiler, *STRICTLY, "-I.", HERE / "strict_port.cpp"], cwd=tmp_path, check=True)

    program = Program((str(tmp_path / "a.out"),), tmp_path)
    with closing(RunningPort(open_sandbox("none"), program, 120, lambda: None)) as port:
        report = check_port(rules, port, 24, "snow")
    assert report.parting is None, (report.parting.differences, report.parting.log)
    assert report.views > report.steps / 2 > 500
