"""A core for each worker, where whatever starts them cannot tell them apart."""

import fcntl
import os
from itertools import count

from django.conf import settings


def take_a_core() -> int:
    """The first that no worker with this data folder holds, and round again when all are held."""
    cores, folder = sorted(os.sched_getaffinity(0)), settings.DATA / "cores"
    folder.mkdir(exist_ok=True)
    for turn in count():
        # It stays open, so the kernel lets go when this process ends.
        claim = os.open(folder / str(turn), os.O_CREAT | os.O_RDWR, 0o600)
        try:
            fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        except BlockingIOError:
            os.close(claim)
    return cores[turn % len(cores)]
