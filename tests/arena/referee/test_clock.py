"""The clock's arithmetic, and its fairness to real programs."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from arena.referee.clock import MS, TICK_NS, Backstop, Clock, check_not_frozen
from arena.referee.player import Allowance, HostStalled
from sandbox import Usage
from tests.seats import play, python_player


def on_turn(cpu_ms=0):
    clock = Clock(Allowance())
    clock.new_game()
    clock.start_turn(cpu_ms * MS)
    return clock


def past_start_up():
    clock = on_turn()
    clock.end_turn()
    return clock


def test_start_up_time_comes_on_top_and_lapses_at_the_first_answer():
    clock = on_turn(cpu_ms=300)
    clock.charge(400 * MS)
    assert (clock.end_turn(), clock.left) == (400 * MS, 1020 * MS)
    clock.start_turn(500 * MS)
    assert clock.left == 940 * MS


def test_a_start_that_overruns_eats_into_the_game():
    assert on_turn(cpu_ms=5100).left == 920 * MS


def test_work_between_games_is_charged_to_the_next():
    clock = past_start_up()
    clock.new_game()
    clock.start_turn(250 * MS)
    assert clock.left == 770 * MS


@pytest.mark.parametrize(
    ("elapsed", "usage", "idle"),
    [
        pytest.param(25, Usage(0, 0, 0, runnable=False), 25, id="asleep"),
        pytest.param(25, Usage(10 * MS, 5 * MS, 0, runnable=False), 10, id="partly asleep"),
        pytest.param(25, Usage(0, 0, 0, runnable=True), 0, id="waiting for a core"),
        pytest.param(10_000, Usage(0, 0, 0, runnable=False), 50, id="the host was frozen"),
    ],
)
def test_only_time_that_the_bot_chose_not_to_use_is_idle(elapsed, usage, idle):
    clock = past_start_up()
    before = clock.idle_left
    Backstop(clock, 0, Usage(0, 0, 0, runnable=False)).tick(elapsed * MS, usage)
    assert before - clock.idle_left == idle * MS


def test_a_bot_that_gets_no_core_for_minutes_voids_the_match():
    starved = Usage(0, 0, 0, runnable=True)
    backstop = Backstop(past_start_up(), 0, starved)

    def wait(start, stop):
        for now in range(start * 1000 * MS, stop * 1000 * MS, TICK_NS):
            backstop.tick(now, starved)

    wait(0, 60)
    with pytest.raises(HostStalled):
        wait(60, 120)


def test_a_bot_with_a_fiftieth_of_a_core_is_neither_idle_nor_starved():
    clock = past_start_up()
    backstop, before = Backstop(clock, 0, Usage(0, 0, 0, runnable=True)), clock.idle_left
    for now in range(0, 300_000 * MS, TICK_NS):
        backstop.tick(now, Usage(now // 50, now - now // 50, 0, runnable=True))
    assert clock.idle_left == before


def test_a_clock_that_ran_out_while_the_host_stood_still_voids_the_match():
    check_not_frozen(500 * MS)
    with pytest.raises(HostStalled):
        check_not_frozen(10_000 * MS)


THINKS = """
import time, talk
for turn in talk.turns():
    until = time.process_time() + (0.3 if turn["id"] == 2 else 0)
    while time.process_time() < until:
        pass
    talk.play(turn, note=str(turn["time_ms"]))
"""


def test_a_sound_bot_is_charged_only_its_own_time_beside_four_busy_processes(box, tmp_path):
    bot = python_player(box, tmp_path, THINKS, game_ms=600, increment_ms=5, idle_ms=200)
    busy = "import time\nuntil = time.time() + 60\nwhile time.time() < until: pass"
    with ExitStack() as load:
        cores = os.sched_getaffinity(0)
        load.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        for _ in range(4):
            process = load.enter_context(subprocess.Popen([sys.executable, "-S", "-c", busy]))
            load.callback(process.kill)
        record = play(bot)[0].records[0]
    assert record.fault is None
    assert 300_000 <= record.cpu_us[1] <= record.wall_us[1] + 10_000
    told = [int(record.notes[step]) for step in record.steps]
    assert told[2] <= told[1] - 300 + 5
    assert bot.spent_ns() >= sum(record.cpu_us) * 1000


@pytest.mark.slow
def test_a_bot_that_spins_off_its_turn_is_stopped_before_it_can_starve_another(box, tmp_path):
    spins = """
import talk
talk.play(next(talk.turns()))
while talk.endlessly():
    pass
"""
    waits = """
import time, talk
for turn in talk.turns():
    until = time.process_time() + (1.5 if turn["id"] == 1 else 0)
    while time.process_time() < until:
        pass
    talk.play(turn)
"""
    spinner = python_player(box, tmp_path / "a", spins, game_ms=100)
    (played,) = play(spinner, python_player(box, tmp_path / "b", waits))
    assert [fault.seat for fault in played.result.faults] == [0]
    assert "between its turns" in played.records[0].fault.explanation
    assert spinner.spent_ns() < 1000 * MS
