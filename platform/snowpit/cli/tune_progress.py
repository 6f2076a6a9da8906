"""Keeps how far `snowpit tune` has got in the user's cache, for the same command to go on from."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import msgspec
import platformdirs
import typer

from arena import intake
from arena.local.bots import LocalBot
from arena.local.tuning import Tuning
from snowpit.cli import options
from snowpit.cli.compare_results import Observed
from snowpit.version import version


class Progress(msgspec.Struct):
    command: str
    """A digest of its folder and arguments."""
    bots: str
    """A digest of all that decides how they play."""
    seed: str
    path: list[list[float]] = []
    scores: list[float] = []
    """Of the round under way."""
    test: list[Observed] = []

    def save(self) -> None:
        file = _file_for(self.command)
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_bytes(msgspec.json.encode(self))
        draft.replace(file)


@contextmanager
def kept_progress(
    tuning: Tuning, names: list[str], games: int, seed: str | None, restart: bool
) -> Iterator[Progress]:
    command = _digest([Path.cwd(), tuning.setting, tuning.players, names, games, seed])
    bots = _digest([version(), *map(_identity, [tuning.bot, *tuning.opponents])])
    earlier = None if restart else _read(command)
    if earlier and earlier.bots == bots:
        progress = earlier
        typer.echo("Going on from an earlier run. To begin again, add --restart.", err=True)
    else:
        progress = Progress(command, bots, options.seed_from(seed))
        if earlier:
            typer.echo("A bot has changed since the earlier run, so this begins again.", err=True)
    try:
        yield progress
    except KeyboardInterrupt:
        typer.echo("Stopped. The same command goes on from here.", err=True)
        raise
    finally:
        progress.save()


def _file_for(command: str) -> Path:
    cache = platformdirs.user_cache_path("snowpit", appauthor=False)
    return cache / "tuning" / f"{command}.json"


def _read(command: str) -> Progress | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(_file_for(command).read_bytes(), type=Progress)
    return None


def _identity(bot: LocalBot) -> object:
    if bot.source:
        return intake.digest(bot.source), bot.parameters
    words = bot.program.command if bot.program else ()
    files = [file for word in words if os.path.isfile(file := shutil.which(word) or word)]  # noqa: PTH113
    return bot.name, [Path(file).stat().st_mtime_ns for file in files], bot.parameters


def _digest(facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:20]
