"""Work for `on_cores`, which a new process must be able to import by name."""

import os
import time


def slow_at_first(task):
    time.sleep(0.3 if task == 0 else 0)
    for part in range(2):
        yield task, part, os.getpid()


def fail_at_two(task):
    yield task
    if task == 2:
        raise ValueError("two")


def die(task):
    yield task
    os._exit(1)


def hold_a_file(path):
    try:
        path.touch()
        for _ in range(600):
            yield os.getpid()
            time.sleep(0.1)
    finally:
        path.unlink(missing_ok=True)
