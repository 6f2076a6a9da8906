"""Runs a module as `python -m` would, but only for as long as the parent lives."""

import os
import runpy
import signal
import sys
from threading import Thread


def _die_with_parent() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    Thread(target=_die_with_parent, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
