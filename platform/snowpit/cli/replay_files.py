"""Reads the replays that a command is given."""

from collections import deque
from pathlib import Path

import typer

from arena.game_errors import GameError
from arena.games import Game
from arena.local.private_records import Damaged, PrivateRecords, read_beside
from arena.replay import LARGEST_REPLAY, BadReplay, Replay, read_replay, verify, walk
from arena.replay.checking import OnlyWatchable
from arena.replay.guarding import guarding
from snowpit.cli.exits import BAD, WRONG_USAGE


class UnusableFile(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def read_verified(file: Path, game: type[Game] | None = None, to_watch: bool = False) -> Replay:
    """Read and verify a file, or raise UnusableFile, so that the others can go on."""
    try:
        with file.open("rb") as stream:
            return verified(stream.read(LARGEST_REPLAY + 1), game, to_watch)
    except OSError as error:
        raise UnusableFile(f"Cannot read {file}: {error.strerror}.", WRONG_USAGE) from None
    except BadReplay as problem:
        raise UnusableFile(f"{file}: {problem}", BAD) from None


def read_or_exit(file: Path, game: type[Game] | None = None, to_watch: bool = False) -> Replay:
    try:
        return read_verified(file, game, to_watch)
    except UnusableFile as problem:
        typer.echo(problem, err=True)
        raise typer.Exit(problem.status) from None


def records_beside(file: Path, replay: Replay) -> PrivateRecords | None:
    try:
        return read_beside(file, replay.steps)
    except Damaged as problem:
        typer.echo(problem, err=True)
        return None


def verified(data: bytes, game: type[Game] | None, to_watch: bool = False) -> Replay:
    """Parse and verify a replay, or raise BadReplay."""
    replay = read_replay(data)
    if game and replay.game != game.id:
        raise BadReplay(
            f"It is a replay of {replay.game!r:.80}, not of {game.id}: "
            "name that game, or choose another replay."
        )
    try:
        with guarding(replay, "_apply"):
            verify(replay)
    except GameError as error:
        raise BadReplay(str(error)) from None
    except OnlyWatchable as unchecked:
        if not to_watch:
            raise
        deque(walk(replay), maxlen=0)  # the recording may be damaged
        typer.echo(unchecked, err=True)
    return replay
