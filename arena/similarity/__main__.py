"""`python -m arena.similarity JOB RANKING`: both are files of MessagePack."""

import os
import sys
from pathlib import Path

import msgspec

from arena.similarity import Job, rank

os.nice(10)
job = msgspec.msgpack.decode(Path(sys.argv[1]).read_bytes(), type=Job)
Path(sys.argv[2]).write_bytes(msgspec.msgpack.encode(rank(job)))
