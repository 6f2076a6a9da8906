"""Each program in misbehaving/ gets the verdict that it opens with."""

import ast
import tracemalloc

import pytest

from arena.referee.faults import account_of
from sandbox import open_sandbox
from tests.seats import MISBEHAVING, play, python_player

PROGRAMS = sorted(path for path in MISBEHAVING.glob("*.py") if path.stem != "talk")
VARIATIONS = sorted(MISBEHAVING.glob("variations/*.py"))
BRIEF = {"startup_ms": 1000, "game_ms": 300, "increment_ms": 5, "idle_ms": 500}
AMPLE = {"game_ms": 10_000}


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_the_verdict(box, tmp_path, program):
    check_the_verdict(box, tmp_path, program)


@pytest.mark.parametrize("program", VARIATIONS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_the_verdict_on_a_variation_in_which_the_sandbox_has_no_part(tmp_path, program):
    check_the_verdict(open_sandbox("none"), tmp_path, program)


def check_the_verdict(box, tmp_path, program):
    code = program.read_text()
    verdict, _, words = ast.get_docstring(ast.parse(code)).partition(":")
    runs_out = verdict == "timeout" or "without end" in words
    bot = python_player(box, tmp_path, code, memory_mb=128, **BRIEF if runs_out else AMPLE)

    (played,) = play(bot)

    record = played.records[0]
    shown = account_of(record) or record.log
    assert (record.fault.kind if record.fault else "plays on") == verdict, shown
    assert words.strip() in shown
    assert len(record.log) < 17_000
    assert str(tmp_path) not in shown
    if record.fault:
        assert played.result.ranks == [2, 1]
        assert [(f.seat, f.kind, f.step) for f in played.result.faults] == [
            (0, verdict, record.fault.step)
        ]


@pytest.mark.parametrize("name", ["prints_without_end", "prints_an_endless_line"])
def test_a_flood_does_not_fill_the_referees_memory(box, tmp_path, name):
    bot = python_player(box, tmp_path, (MISBEHAVING / f"{name}.py").read_text(), **AMPLE)
    tracemalloc.start()
    try:
        (played,) = play(bot)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert played.result.faults[0].kind == "output"
    assert peak < 8 << 20


def test_when_every_bot_faults_the_game_is_a_tie(box, tmp_path):
    bots = [python_player(box, tmp_path, "raise SystemExit(3)") for _ in range(3)]
    (played,) = play(*bots)
    assert played.result.ranks == [1, 1, 1]
    assert sorted(fault.seat for fault in played.result.faults) == [0, 1, 2]


@pytest.mark.matrix
def test_the_verdicts_are_the_same_for_an_ordinary_user(as_ordinary_user):
    as_ordinary_user(__file__)
