import signal

import pytest

from arena.local.signals import signals_held


@pytest.fixture
def handled():
    numbers = []
    previous = signal.signal(signal.SIGINT, lambda number, frame: numbers.append(number))
    yield numbers
    signal.signal(signal.SIGINT, previous)


def test_a_signal_waits_for_a_checkpoint_or_the_end(handled):
    with signals_held() as checkpoint:
        signal.raise_signal(signal.SIGINT)
        assert len(handled) == 0
        checkpoint()
        signal.raise_signal(signal.SIGINT)
        assert len(handled) == 1
    assert len(handled) == 2
    signal.raise_signal(signal.SIGINT)
    assert len(handled) == 3


def test_a_second_ctrl_c_does_not_wait(handled):
    with signals_held():
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        assert handled == [signal.SIGINT]
