import os
from contextlib import closing
from itertools import count, islice

import psutil
import pytest

from arena.local.cores import on_cores
from tests import core_work


def test_items_come_in_the_order_of_their_tasks_from_other_processes():
    items = list(on_cores(core_work.slow_at_first, range(6), jobs=2))
    assert [(task, part) for task, part, _ in items] == [(t, p) for t in range(6) for p in range(2)]
    assert len({pid for *_, pid in items} - {os.getpid()}) == 2


def test_an_error_comes_after_all_that_came_before_it():
    items = on_cores(core_work.fail_at_two, range(4), jobs=2)
    assert list(islice(items, 3)) == [0, 1, 2]
    with pytest.raises(ValueError, match="two"):
        next(items)


def test_a_worker_that_is_killed_is_reported():
    with pytest.raises(ChildProcessError, match="killed"):
        list(on_cores(core_work.die, range(2), jobs=2))


def test_closing_lets_workers_clean_up_and_leaves_none(tmp_path):
    tasks = (tmp_path / str(number) for number in count())
    with closing(on_cores(core_work.hold_a_file, tasks, jobs=2)) as items:
        pid = next(items)
        assert (tmp_path / "0").exists()
    assert list(tmp_path.iterdir()) == []
    assert not psutil.pid_exists(pid)


def test_one_job_runs_in_this_process_and_is_closed_like_any_other(tmp_path):
    with closing(on_cores(core_work.hold_a_file, [tmp_path / "held"], jobs=1)) as items:
        assert next(items) == os.getpid()
        assert (tmp_path / "held").exists()
    assert list(tmp_path.iterdir()) == []
