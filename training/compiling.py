"""Builds one of this folder's C++ programs for a game."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from arena import parts
from arena.games import find_game, game_ids

ROOT = Path(__file__).parents[1]
COMPILER = ("g++", "-std=c++20", "-O2", "-ftree-vectorize", "-march=native", "-ffast-math")

LEARNERS = {
    name: file.parents[1]
    for name in game_ids()
    if (file := parts.path(find_game(name), "master/position.hpp"))
}
"""The folders of the games whose masters learn."""


@contextmanager
def compiled(source: str, game_id: str, *options: str) -> Iterator[Path]:
    includes = [LEARNERS[game_id], ROOT / "arena/house/native", ROOT / "arena/ports/include"]
    with TemporaryDirectory() as scratch:
        program, flags = Path(scratch, "program"), [*options, *(f"-I{each}" for each in includes)]
        subprocess.run([*COMPILER, *flags, ROOT / "training" / source, "-o", program], check=True)
        yield program
