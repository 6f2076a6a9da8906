"""One Ctrl-C is enough, at whatever moment it comes."""

import _thread
import os
import signal
import sys
import threading
from multiprocessing.context import SpawnProcess
from types import SimpleNamespace

import pytest

from arena.games import find_game
from arena.local.cores import on_cores
from arena.local.debugging import start_for_debugging
from arena.local.human import HumanPlayer
from arena.local.signals import signals_held
from arena.referee.game import play_game
from sandbox import Program
from tests import core_work

PATIENCE = 20


@pytest.fixture
def keyboard(monkeypatch):
    """At which nobody types. Its input ends at last, so that a test fails and does not hang."""
    reading, writing = os.pipe()
    with open(reading) as stdin, open(writing, "w") as keys:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", stdin)
        giving_up = threading.Timer(PATIENCE, keys.close)
        giving_up.start()
        yield keys
        giving_up.cancel()


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)


def press_ctrl_c_unnoticed():
    """As if just before a blocking call: Python has noted the signal, and the call goes on."""
    threading.Timer(0.1, _thread.interrupt_main).start()


@pytest.mark.parametrize("press", [press_ctrl_c, press_ctrl_c_unnoticed])
@pytest.mark.parametrize("shown", ["1) ", "Your move"])
def test_as_a_person_is_asked_for_a_move(monkeypatch, keyboard, shown, press):
    def write(text):
        if shown in text:
            press()

    monkeypatch.setattr(sys, "stderr", SimpleNamespace(write=write, flush=lambda: None))
    with pytest.raises(KeyboardInterrupt), signals_held() as checkpoint:
        play_game(find_game("avalanche")(2), [HumanPlayer(checkpoint) for _ in "ab"], "seed", 0)
    assert not keyboard.closed


@pytest.mark.slow
def test_as_a_bot_that_is_being_debugged_is_asked(tmp_path):
    code = f"import pathlib, time; time.sleep({PATIENCE}); pathlib.Path('gave up').touch()"
    with start_for_debugging(Program((sys.executable, "-c", code), tmp_path)) as bot:
        press_ctrl_c_unnoticed()
        with pytest.raises(KeyboardInterrupt):
            bot.ask(b"\n", 1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("step", ["start", "join"])
def test_as_a_worker_starts_or_stops(monkeypatch, step):
    usual, workers = getattr(SpawnProcess, step), []

    def interrupted(worker, *arguments):
        workers.append(worker)
        press_ctrl_c()
        usual(worker, *arguments)

    monkeypatch.setattr(SpawnProcess, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        list(on_cores(core_work.slow_at_first, range(2), jobs=2))
    assert {worker.exitcode for worker in workers} == {0}


def test_a_worker_that_is_still_starting_leaves_it_to_the_parent(monkeypatch):
    usual = SpawnProcess.start

    def start(worker):
        usual(worker)
        os.kill(worker.pid, signal.SIGINT)

    monkeypatch.setattr(SpawnProcess, "start", start)
    assert len(list(on_cores(core_work.slow_at_first, range(2), jobs=2))) == 4
