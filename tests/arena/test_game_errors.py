"""A game's own failure is told apart from a bot's, with its place."""

import pytest

from arena import watchdog
from arena.game_errors import GameError
from arena.games import find_game
from arena.house import stand_in
from arena.local.bots import Setting, prepared
from arena.match import play_match
from arena.referee.player import Allowance, HousePlayer
from tests.platform.playing import FIRST_MOVE


def error_in(entrants):
    with pytest.raises(GameError) as caught:
        list(play_match(find_game("fragile"), "standard", entrants, "the-seed", 1))
    return str(caught.value)


def house():
    return [HousePlayer(stand_in(find_game("fragile"))) for _ in range(2)]


@pytest.mark.parametrize(
    ("where", "step"),
    [
        ("draw", 0),
        ("_apply_chance", 0),
        ("_list_moves", 1),
        ("view", 1),
        ("choose", 1),
        ("_apply", 1),
        ("scores", 5),
    ],
)
def test_an_exception_is_told_with_its_line_step_and_seed(break_in, tiny_site, where, step):
    break_in(where)
    heading, cause, _ = error_in(house()).splitlines()
    assert heading.endswith(f"failed at step {step} in deal 0, rotation 0, with the seed the-seed.")
    source = tiny_site / "tiny" / "__init__.py"
    line = 1 + source.read_text().splitlines().index('        raise KeyError(f"SECRET {where}")')
    assert cause == f"{source}, line {line}, in check: KeyError: 'SECRET {where}'"


@pytest.mark.parametrize(
    ("how", "told"),
    [
        ("__init__", "KeyError: 'SECRET __init__'"),
        ("no moves", "in _list_moves: seat 0 must act, and has no legal move"),
        ("no end", "in _apply: the game has not ended after 20,000 steps"),
        ("fractions", "in scores: each seat needs one `int`, and it gave [0.5, 0.5]"),
        ("illegal", "in choose: a house bot chose '3', which is not legal"),
    ],
)
def test_other_failures_point_at_the_method_to_mend(break_in, how, told):
    break_in(how)
    assert told in error_in(house())


@pytest.mark.slow
def test_a_call_that_never_returns_is_stopped(break_in, monkeypatch):
    monkeypatch.setattr(watchdog, "MOST_SECONDS", 0.1)
    break_in("no return")
    assert "one call took so long that it was stopped" in error_in(house())


@pytest.mark.parametrize(
    ("how", "told"),
    [("view", "SECRET view"), ("events", "SECRET events"), ("not JSON", "is not JSON")],
)
def test_a_message_that_cannot_be_written_is_no_fault_of_its_bot(break_in, tmp_path, how, told):
    (tmp_path / "bot.py").write_text(FIRST_MOVE)
    setting = Setting("fragile", "standard", Allowance(), "none")
    with prepared([str(tmp_path / "bot.py")], setting) as [bot]:
        break_in(how)
        assert told in error_in([setting.player(bot, lambda: None) for _ in range(2)])
